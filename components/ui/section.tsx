import clsx from 'clsx';
import { useId, type ReactNode } from 'react';
import { cardClass } from './card';

interface Props {
  title: ReactNode;
  count?: number;
  actions?: ReactNode;
  /** No padding, for lists that run from edge to edge. */
  flush?: boolean;
  className?: string;
  children: ReactNode;
}

/** A card with a heading. */
export function Section({ title, count, actions, flush, className, children }: Props) {
  const id = useId();
  return (
    <section aria-labelledby={id} className={clsx(cardClass, className)}>
      <div className="flex min-h-11 flex-wrap items-center gap-x-2 gap-y-1 border-b px-4 py-1.5">
        <h2 id={id} className="text-sm font-semibold">
          {title}
        </h2>
        {count !== undefined && <span className="text-xs text-muted tabular-nums">{count}</span>}
        {actions && (
          <div className="ml-auto flex flex-wrap items-center gap-2 text-xs text-muted">
            {actions}
          </div>
        )}
      </div>
      <div className={clsx(!flush && 'p-4')}>{children}</div>
    </section>
  );
}

/** Stands in a flush section for the rows that it does not have. */
export function QuietLine({ children }: { children: ReactNode }) {
  return <p className="px-4 py-3 text-sm text-muted">{children}</p>;
}
