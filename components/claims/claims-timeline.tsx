import clsx from 'clsx';
import { ChartGantt } from 'lucide-react';
import { Code } from '@/components/ui/code';
import { EmptyState } from '@/components/ui/empty-state';
import { Pager } from '@/components/ui/pager';
import { Section } from '@/components/ui/section';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { useNow } from '@/lib/client/clock';
import { formatDuration } from '@/lib/client/duration';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useTopFirst } from '@/lib/client/use-top-first';
import { rich, t } from '@/lib/client/words';
import type { State } from '@/lib/contract/views/claims';
import { ClaimRow, timelineColumns } from './claim-row';
import { axisLabels, axisSpan, DAY, nestClaims, position } from './timeline';

const ranges = [
  { value: '6h', label: '6 h', length: DAY / 4 },
  { value: '24h', label: '24 h', length: DAY },
  { value: '7d', label: formatDuration(7 * DAY), length: 7 * DAY },
  { value: 'all', label: t('claims.all'), length: undefined },
];

export function ClaimsTimeline({ state }: { state: State }) {
  const { claims, page } = state;
  const now = useNow();
  const topFirst = useTopFirst(8);
  const [chosen, choose] = useQueryParam('range');

  if (page.total === 0) return <NoClaims unreadable={state.diagnostics.length > 0} />;

  // Beside months of history, live work would be a sliver: the default range fits the live work.
  const live = claims.filter((claim) => claim.active);
  const fitting = live.length > 0 ? now - axisSpan(live, now).start : Infinity;
  const range =
    ranges.find(({ value }) => value === chosen) ??
    ranges.find(({ length }) => length && length >= fitting);
  const axis = axisSpan(claims, now, range?.length);
  const labels = axisLabels(axis, now);

  return (
    <Section
      flush
      title={t('claims.claims')}
      count={page.total}
      className="@container overflow-hidden"
      actions={
        <SegmentedControl
          label={t('claims.time-range')}
          value={range?.value ?? 'all'}
          onChange={choose}
          options={ranges}
        />
      }
    >
      <div
        aria-hidden
        className={clsx(timelineColumns, 'border-b text-[0.75rem] leading-7 text-muted')}
      >
        <span className="hidden @2xl:block">{t('claims.session')}</span>
        <span className="relative h-7">
          {labels.map(({ time, text }) => (
            <span
              key={time}
              className="absolute -translate-x-1/2 whitespace-nowrap tabular-nums"
              style={{ left: `${position(time, axis)}%` }}
            >
              {text}
            </span>
          ))}
        </span>
      </div>
      <ol className="divide-y">
        {topFirst(nestClaims(claims)).map((row) => (
          <ClaimRow key={row.claim.id} {...row} axis={axis} now={now} />
        ))}
      </ol>
      <Pager page={page} />
    </Section>
  );
}

function NoClaims({ unreadable }: { unreadable: boolean }) {
  return (
    <Section title={t('claims.claims')}>
      <EmptyState
        icon={ChartGantt}
        title={unreadable ? t('claims.unavailable-title') : t('claims.no-claims-yet')}
      >
        {rich('claims.sources-hint', { code: <Code />, unreadable })}
      </EmptyState>
    </Section>
  );
}
