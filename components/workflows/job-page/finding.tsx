import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { toneText, type Look } from '@/components/ui/tone';

interface Props {
  look: Required<Look>;
  /** Follows the label, on its line. */
  hint?: ReactNode;
  startsOpen?: boolean;
  /** What it rests on, one click away. */
  children?: ReactNode;
}

/** One thing that Cosmos saw. */
export function Finding({
  look: { label, tone, icon: Icon },
  hint,
  startsOpen = false,
  children,
}: Props) {
  const [open, setOpen] = useState(startsOpen);
  const line = (
    <>
      <Icon aria-hidden className={clsx('mt-0.5 size-4 shrink-0', toneText[tone])} />
      <span className="min-w-0 flex-1 wrap-anywhere">
        <span className="mr-1 font-medium">{label}</span>{' '}
        <span className="text-xs text-muted max-sm:block">{hint}</span>
      </span>
    </>
  );
  if (!children) return <li className="flex gap-2.5 px-4 py-2 text-sm">{line}</li>;
  return (
    <li>
      <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary className="flex cursor-pointer list-none gap-2.5 px-4 py-2 text-sm -outline-offset-2 hover:bg-raised">
          {line}
          <ChevronRight
            aria-hidden
            className={clsx('mt-0.5 size-4 shrink-0 text-muted', open && 'rotate-90')}
          />
        </summary>
        {open && <div className="grid grid-cols-1 gap-2 px-4 pt-1 pb-3 text-xs">{children}</div>}
      </details>
    </li>
  );
}
