import clsx from 'clsx';
import { ProgressBar } from '@/components/ui/progress-bar';
import { toneText } from '@/components/ui/tone';
import { formatRelative } from '@/lib/client/duration';
import { t } from '@/lib/client/words';
import type { Row } from './rows';

/** In rem. Fixed, so that a list knows how many rows fit without drawing them. */
export const rowHeights = { large: 5, medium: 3.25, small: 2 };

export type RowSize = keyof typeof rowHeights;

export function WallRow({ row, size, now }: { row: Row; size: RowSize; now: number }) {
  const { icon: Icon, tone, label, text, detail, at, progress } = row;
  return (
    <li
      style={{ height: `${rowHeights[size]}rem` }}
      className={clsx('flex items-center gap-3', size !== 'small' && 'border-t')}
    >
      <Icon
        aria-hidden
        className={clsx('shrink-0', toneText[tone], size === 'large' ? 'size-6' : 'size-4.5')}
      />
      <div className="min-w-0 flex-1">
        <p
          className={clsx(
            size === 'large' && 'line-clamp-2 text-xl leading-6.5 font-medium wrap-anywhere',
            size === 'medium' && 'truncate text-lg leading-6 font-medium',
            size === 'small' && 'truncate',
          )}
        >
          {text}
        </p>
        {size !== 'small' && (
          <p className="truncate text-sm text-muted">
            <span className={clsx('font-medium', toneText[tone])}>{label}</span>
            {detail && ` · ${detail}`}
          </p>
        )}
      </div>
      {progress && progress.total > 0 && (
        <div className="w-20 shrink-0 text-center text-sm tabular-nums">
          {t('wall.of', { done: progress.done, total: progress.total })}
          <ProgressBar
            percent={(100 * progress.done) / progress.total}
            tone="info"
            className="mt-1 h-1"
          />
        </div>
      )}
      {at && (
        <time dateTime={at} className="shrink-0 text-sm text-muted tabular-nums">
          {formatRelative(Date.parse(at), now)}
        </time>
      )}
    </li>
  );
}
