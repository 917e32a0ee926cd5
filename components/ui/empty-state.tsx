import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { cardClass } from './card';

interface Props {
  icon: LucideIcon;
  title: string;
  /** Which file feeds this place, and the first step. */
  children?: ReactNode;
  action?: ReactNode;
  /** As a card, where it stands alone on the page. */
  framed?: boolean;
  className?: string;
}

export function EmptyState({ icon: Icon, title, children, action, framed, className }: Props) {
  return (
    <div
      className={clsx(
        'flex flex-col items-center justify-center px-6 py-10 text-center',
        framed && cardClass,
        className,
      )}
    >
      <span className="mb-3 grid size-9 place-items-center rounded-lg border bg-raised text-muted">
        <Icon aria-hidden className="size-4" />
      </span>
      <p className="font-medium">{title}</p>
      {children && (
        <div className="mt-1 max-w-md text-sm leading-relaxed wrap-anywhere text-muted">
          {children}
        </div>
      )}
      {action && <div className="mt-4 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}
