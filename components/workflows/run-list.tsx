import { Play } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { Code } from '@/components/ui/code';
import { EmptyState } from '@/components/ui/empty-state';
import { ListSection } from '@/components/ui/list-section';
import { RelativeTime } from '@/components/ui/relative-time';
import { Select } from '@/components/ui/select';
import { runHref } from '@/lib/client/hrefs';
import { setQueryParams } from '@/lib/client/location';
import { useQueryParam } from '@/lib/client/use-query-param';
import { rich, t } from '@/lib/client/words';
import type { Ambient } from '@/lib/contract/views/workflows';
import { Elapsed } from './elapsed';
import { isLive, progressLine, shownStatus, StatusBadge } from './status';

export function RunList({ board: { runs, page, workflows } }: { board: Ambient }) {
  const [workflow] = useQueryParam('workflow');
  return (
    <ListSection
      title={t('workflows.runs')}
      actions={
        <Select
          aria-label={t('workflows.runs-workflow-filter')}
          className="w-40"
          value={workflow}
          onChange={(workflow) => setQueryParams({ workflow, offset: null })}
          none={t('workflows.all-workflows')}
          options={workflows.map(({ id }) => id)}
        />
      }
      page={page}
      empty={
        <EmptyState icon={Play} title={t('workflows.no-runs-yet')}>
          {rich('workflows.no-runs-hint', { code: <Code /> })}
        </EmptyState>
      }
    >
      {runs.map((run) => (
        <li key={run.id}>
          <AppLink
            href={runHref(run.id)}
            className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-x-2 gap-y-0.5 px-4 py-2 -outline-offset-2 hover:bg-raised"
          >
            <span className="text-sm font-medium wrap-anywhere">{run.title}</span>
            <StatusBadge status={shownStatus(run)} />
            <span className="truncate text-xs text-muted">
              {progressLine(run)} · <RelativeTime time={run.startedAt} />
              {run.by && run.by !== 'owner' && ` · ${run.by}`}
            </span>
            <span className="text-right text-xs text-muted tabular-nums">
              <Elapsed {...run} live={isLive(run.status)} />
            </span>
          </AppLink>
        </li>
      ))}
    </ListSection>
  );
}
