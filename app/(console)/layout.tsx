import type { ReactNode } from 'react';
import { Installable } from '@/components/shell/installable';
import { Shell } from '@/components/shell/shell';
import { HandedForms } from './handed-forms';

export default function ConsoleLayout({ children }: { children: ReactNode }) {
  return (
    <>
      <Installable app="cosmos" />
      <Shell>
        {children}
        <HandedForms />
      </Shell>
    </>
  );
}
