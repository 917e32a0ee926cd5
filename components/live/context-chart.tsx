import { useState, type PointerEvent } from 'react';
import { Section } from '@/components/ui/section';
import { t } from '@/lib/client/words';
import type { LiveSessionView } from '@/lib/contract/views/live';
import { formatClock, formatTokens } from './wording';

/** A longer pause is drawn as this long, or a night's break would flatten the work around it. */
const LONGEST_PAUSE = 5 * 60_000;

export function ContextChart({ session }: { session: LiveSessionView }) {
  const { contextOverTime: samples, context } = session;
  const [pointed, point] = useState<number>();
  const [first, last] = [samples[0], samples.at(-1)];
  if (!first || !last || first === last) return null;

  const peak = Math.max(...samples.map(({ tokens }) => tokens));
  // Far below its window, a session's growth would be a flat line.
  const top = Math.max(peak, peak * 4 > context.window ? context.window : context.window / 4);
  const elapsed = [0];
  for (const [index, { at }] of samples.slice(1).entries()) {
    const pause = Date.parse(at) - Date.parse(samples[index]?.at ?? at);
    elapsed.push((elapsed[index] ?? 0) + Math.min(LONGEST_PAUSE, Math.max(1, pause)));
  }
  const points = samples.map((sample, index) => ({
    ...sample,
    x: (100 * (elapsed[index] ?? 0)) / (elapsed.at(-1) ?? 1),
    y: 100 - (100 * sample.tokens) / top,
  }));
  const line = points.map(({ x, y }, index) => (index ? `H${x}V${y}` : `M0 ${y}`)).join('');
  const shown = pointed === undefined ? undefined : points.findLast(({ x }) => x <= pointed);

  function follow({ currentTarget, clientX }: PointerEvent) {
    const { left, width } = currentTarget.getBoundingClientRect();
    point(Math.ceil((100 * (clientX - left)) / width));
  }

  return (
    <Section
      title={t('live.context-over-time')}
      actions={
        <span className="tabular-nums">
          {shown
            ? t('live.tokens-at', { tokens: shown.tokens, at: formatClock(shown.at) })
            : t('live.peak', { peak: formatTokens(peak) })}
        </span>
      }
    >
      <div className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-2 gap-y-2 text-xs text-muted tabular-nums">
        <div aria-hidden className="-my-2 flex flex-col justify-between text-right">
          {[top, top / 2, 0].map((tokens) => (
            <span key={tokens}>{formatTokens(tokens)}</span>
          ))}
        </div>
        <svg
          role="img"
          aria-label={t('live.context-chart-label', {
            first: first.tokens,
            last: last.tokens,
            peak,
          })}
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          onPointerMove={follow}
          onPointerLeave={() => point(undefined)}
          className="h-32 w-full overflow-visible fill-none *:[vector-effect:non-scaling-stroke]"
        >
          <path d="M0 0H100M0 50H100M0 100H100" className="stroke-line" />
          <path d={`${line}V100H0Z`} className="fill-accent/12" />
          <path d={line} strokeWidth={1.5} className="stroke-accent" />
          {shown && <path d={`M${shown.x} 0V100`} className="stroke-muted" />}
        </svg>
        <p aria-hidden className="col-start-2 flex justify-between">
          <span>{formatClock(first.at)}</span>
          {Date.parse(last.at) - Date.parse(first.at) > (elapsed.at(-1) ?? 0) && (
            <span>{t('live.pauses-hint')}</span>
          )}
          <span>{formatClock(last.at)}</span>
        </p>
      </div>
    </Section>
  );
}
