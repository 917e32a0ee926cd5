import { Section } from '@/components/ui/section';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { useQueryParam } from '@/lib/client/use-query-param';
import { t } from '@/lib/client/words';
import type { Live } from '@/lib/contract/views/live';
import { DayChart } from './day-chart';
import { ShareChart, type Bar } from './share-chart';
import { totalOf } from './wording';

export type Filters = Partial<Record<keyof Live['usageBy'], string>>;
type Group = Live['usageBy']['day'][number];

const measures = [
  {
    value: 'tokens',
    label: t('live.all-tokens'),
    describe: (count: number) => t('live.count-tokens', { count }),
    of: ({ usage }: Group) => totalOf(usage),
  },
  {
    value: 'output',
    label: t('live.output'),
    describe: (count: number) => t('live.output-tokens', { count }),
    of: ({ usage }: Group) => usage.output,
  },
  {
    value: 'sessions',
    label: t('live.sessions'),
    describe: (count: number) => t('live.count-sessions', { count }),
    of: ({ sessions }: Group) => sessions,
  },
] as const;

interface Props {
  usageBy: Live['usageBy'];
  filters: Filters;
  onFilter(name: keyof Filters, value: string | null): void;
}

export function UsageCharts({ usageBy, filters, onFilter }: Props) {
  const [chosen, choose] = useQueryParam('measure');
  const measure = measures.find(({ value }) => value === chosen) ?? measures[0];
  const chart = (by: keyof Filters) => ({
    bars: usageBy[by].map((group): Bar => ({ name: group.name, value: measure.of(group) })),
    describe: measure.describe,
    selected: filters[by],
    onPick: (name: string) => onFilter(by, name === filters[by] ? null : name),
  });
  return (
    <Section
      title={t('live.usage')}
      actions={
        <SegmentedControl
          label={t('live.measure')}
          value={measure.value}
          onChange={choose}
          options={measures}
        />
      }
    >
      <div className="grid grid-cols-1 gap-x-8 gap-y-5 sm:grid-cols-2 xl:grid-cols-4">
        <DayChart {...chart('day')} />
        <ShareChart
          {...chart('project')}
          title={t('live.by-project')}
          unnamed={t('live.no-project')}
        />
        <ShareChart {...chart('type')} title={t('live.by-type')} unnamed={t('live.no-type')} />
      </div>
    </Section>
  );
}
