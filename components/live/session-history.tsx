import { X } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { formatDay } from '@/components/ui/format-day';
import { Select } from '@/components/ui/select';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { setQueryParams } from '@/lib/client/location';
import { usePagedView } from '@/lib/client/use-offset';
import { useQueryParams } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { Live } from '@/lib/contract/views/live';
import { PastSessions } from './past-sessions';
import { UsageCharts, type Filters } from './usage-charts';

const filterLabels = {
  project: { label: t('live.filter-by-project'), all: t('live.all-projects') },
  type: { label: t('live.filter-by-type'), all: t('live.all-types') },
  day: { label: t('live.filter-by-day'), all: t('live.all-days') },
};

const filter = (name: keyof Filters, value: string | null) =>
  setQueryParams({ tab: 'past', [name]: value, offset: null });

export function SessionHistory({ all, choices }: { all?: string; choices: Live['choices'] }) {
  const filters = useQueryParams('project', 'type', 'day');
  // The charts count the open sessions too, which the list leaves to the other tab.
  const usage = useView('live', { all, ...filters, limit: 1 }, { keepPrevious: true }).data
    ?.usageBy;
  const past = usePagedView('live', { all, ...filters, status: 'ended', limit: 25 });
  const filtered = Object.values(filters).some(Boolean);
  const options = { ...choices, day: usage?.day.flatMap(({ name }) => name ?? []).reverse() ?? [] };

  return (
    <div className="grid grid-cols-1 gap-3">
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="mr-auto text-sm font-semibold max-sm:w-full">{t('live.over-time')}</h2>
        {filtered && (
          <Button
            variant="ghost"
            icon={X}
            className="max-sm:order-last"
            onClick={() =>
              setQueryParams({ tab: 'past', project: null, type: null, day: null, offset: null })
            }
          >
            {t('live.clear-filters')}
          </Button>
        )}
        {(['project', 'type', 'day'] as const).map((name) => (
          <Select
            key={name}
            aria-label={filterLabels[name].label}
            value={filters[name]}
            onChange={(picked) => filter(name, picked)}
            className="min-w-0 max-sm:flex-auto sm:max-w-56"
            none={filterLabels[name].all}
            options={options[name]}
            labelOf={name === 'day' ? formatDay : undefined}
          />
        ))}
      </div>
      {usage && usage.day.length > 0 && (
        <UsageCharts usageBy={usage} filters={filters} onFilter={filter} />
      )}
      <ViewBoundary view={past} label={t('live.the-past-sessions')}>
        {(live) => <PastSessions live={live} filtered={filtered} />}
      </ViewBoundary>
    </div>
  );
}
