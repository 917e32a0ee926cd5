import { useState, type ReactNode } from 'react';
import { t } from '@/lib/client/words';

/** What most people do not need. It is rendered only once it is opened. */
export function Details({
  label = t('ui.details'),
  children,
}: {
  label?: string;
  children: ReactNode;
}) {
  const [open, setOpen] = useState(false);
  return (
    <details className="text-xs" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="w-fit cursor-pointer text-muted hover:text-ink">{label}</summary>
      {open && <div className="mt-1.5 grid grid-cols-1 gap-1.5">{children}</div>}
    </details>
  );
}
