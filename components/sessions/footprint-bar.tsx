import clsx from 'clsx';
import { t } from '@/lib/client/words';

export interface Segment {
  layer: string;
  label: string;
  tokens: number;
}

export function layerColour(layer: string): string {
  if (layer === 'L0') return 'bg-muted/60';
  if (layer === 'L1') return 'bg-accent';
  return layer === 'L2' ? 'bg-ink/80' : 'bg-accent/50';
}

export function LayerSwatch({ layer }: { layer: string }) {
  return <span aria-hidden className={clsx('size-2 shrink-0 rounded-xs', layerColour(layer))} />;
}

interface Props {
  segments: Segment[];
  /** Both in tokens: the full width, and where the threshold is marked. */
  scale: number;
  limit: number;
  className?: string;
}

/** Decorative: the same figures always stand beside it in words. */
export function FootprintBar({ segments, scale, limit, className }: Props) {
  const share = (tokens: number) => `${(tokens / scale) * 100}%`;
  return (
    <div aria-hidden className={clsx('relative', className)}>
      <div className="flex h-full overflow-hidden rounded-sm bg-raised">
        {segments
          .filter(({ tokens }) => tokens > 0)
          .map(({ layer, label, tokens }, index) => (
            <div
              key={index}
              title={t('sessions.segment-tokens', { label, tokens })}
              style={{ width: share(tokens) }}
              className={clsx('shadow-[inset_-1px_0_var(--color-surface)]', layerColour(layer))}
            />
          ))}
      </div>
      {limit <= scale && (
        <div
          title={t('sessions.threshold')}
          style={{ left: share(limit) }}
          className="absolute -inset-y-1 w-0.5 rounded bg-warn"
        />
      )}
    </div>
  );
}
