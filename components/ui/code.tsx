import type { ReactNode } from 'react';

/** A path, an id or a command inside a sentence. */
export function Code({ children }: { children?: ReactNode }) {
  return (
    <code className="rounded bg-raised px-1 py-px font-mono text-[0.9em] wrap-anywhere text-ink">
      {children}
    </code>
  );
}
