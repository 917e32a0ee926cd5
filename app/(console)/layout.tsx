import type { ReactNode } from 'react';
import { Installable } from '@/components/shell/installable';
import { Shell } from '@/components/shell/shell';

export default function ConsoleLayout({ children }: { children: ReactNode }) {
  return (
    <>
      <Installable app="cosmos" />
      <Shell>{children}</Shell>
    </>
  );
}
