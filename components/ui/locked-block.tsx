import clsx from 'clsx';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '@/lib/client/words';

interface Props {
  /** The size of a badge, to stand among other entries. */
  inline?: boolean;
  className?: string;
  children?: ReactNode;
}

/** Stands in for everything that the viewer may not see. */
export function LockedBlock({ inline, className, children }: Props) {
  return (
    <span
      title={t('ui.hidden')}
      className={clsx(
        'items-center border border-dashed border-muted/40 bg-raised text-muted',
        inline
          ? 'inline-flex h-5 shrink-0 gap-1 rounded px-1.5 text-[0.75rem]'
          : 'flex gap-2 rounded-md px-3 py-2 text-sm',
        className,
      )}
    >
      <Lock role="img" aria-label={t('ui.locked')} className="size-3 shrink-0" />
      <span className="font-medium whitespace-nowrap">{t('ui.cortex-core')}</span>
      {children && <span className="ml-auto text-xs">{children}</span>}
    </span>
  );
}
