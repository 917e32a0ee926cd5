import clsx from 'clsx';
import { t } from '@/lib/client/words';
import { formatTokens } from './wording';

export interface Bar {
  name: string | null;
  value: number;
}

export interface ChartProps {
  bars: Bar[];
  /** A value with its unit. */
  describe(value: number): string;
  selected?: string;
  onPick(name: string): void;
}

interface Props extends ChartProps {
  title: string;
  /** Stands for the bar that has no name. */
  unnamed: string;
}

const BARS_SHOWN = 6;

export function ShareChart({ title, unnamed, bars, describe, selected, onPick }: Props) {
  const shown = bars.toSorted((a, b) => b.value - a.value).slice(0, BARS_SHOWN);
  const most = Math.max(1, shown[0]?.value ?? 0);
  return (
    <div role="group" aria-label={title} className="grid grid-cols-1 content-start gap-0.5 text-xs">
      <p className="mb-1.5 flex justify-between text-muted">
        {title}
        {bars.length > BARS_SHOWN && (
          <span>{t('live.the-largest', { barsShown: BARS_SHOWN })}</span>
        )}
      </p>
      {shown.map(({ name, value }) => (
        <button
          key={name ?? ''}
          type="button"
          disabled={name === null}
          aria-pressed={name === selected}
          title={describe(value)}
          onClick={() => name && onPick(name)}
          className="relative flex h-6 items-center justify-between gap-2 rounded px-2 enabled:hover:bg-raised"
        >
          <span
            className={clsx(
              'absolute inset-y-0 left-0 rounded',
              name === null ? 'bg-muted/12' : name === selected ? 'bg-accent/30' : 'bg-accent/15',
            )}
            style={{ width: `${(100 * value) / most}%` }}
          />
          <span className="relative truncate">{name ?? unnamed}</span>
          <span className="relative tabular-nums">{formatTokens(value)}</span>
        </button>
      ))}
    </div>
  );
}
