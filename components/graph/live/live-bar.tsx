import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { setQueryParams } from '@/lib/client/location';
import { t } from '@/lib/client/words';
import type { GraphNode, LoadingSession } from '@/lib/contract/views/graph';
import { isAgent } from '../vocabulary';
import { SessionLink } from './session-link';
import { markSessions } from './session-marks';
import { PERIODS, type AgentUseState } from './use-agent-use';

const COLOURINGS = [
  { value: 'zone', label: t('graph.zone') },
  ...PERIODS.map((days) => ({ value: days, label: t('graph.use-days', { days }) })),
];

interface Props {
  sessions: LoadingSession[];
  examples?: boolean;
  nodes: GraphNode[];
  use: AgentUseState;
  table: boolean;
}

/** The open sessions with their marks, and the choice of colouring. */
export function LiveBar({ sessions, examples, nodes, use, table }: Props) {
  return (
    <section aria-label={t('graph.sessions-and-use')} className="border-t px-2.5 py-1 text-xs">
      {use.days && <UseSummary nodes={nodes} use={use} table={table} />}
      <div className="flex flex-wrap items-center gap-x-3">
        {examples && <Badge>{t('graph.examples')}</Badge>}
        {sessions.length === 0 ? (
          <p className="flex-1 px-1.5 text-muted">{t('graph.no-open-sessions')}</p>
        ) : (
          <ul
            aria-label={t('graph.open-sessions')}
            className="flex min-w-56 flex-1 gap-1 overflow-x-auto p-0.5"
          >
            {markSessions(sessions).map((session) => (
              <li key={session.id} className="shrink-0">
                <SessionLink session={session} />
              </li>
            ))}
          </ul>
        )}
        <SegmentedControl
          label={t('graph.colour-by')}
          options={COLOURINGS}
          value={use.days ?? 'zone'}
          onChange={(value) => use.setDays(value === 'zone' ? null : value)}
        />
      </div>
    </section>
  );
}

function UseSummary({ nodes, use: { data, counts, error }, table }: Omit<Props, 'sessions'>) {
  const agents = nodes.filter(isAgent);
  const unused = agents.filter(({ id }) => !counts?.has(id)).length;
  let text = error?.message ?? t('graph.counting');
  if (data && !counts) text = t('graph.no-recent-use', { days: data.days });
  if (data && counts)
    text = t('graph.use-summary', {
      sessions: data.sessions,
      days: data.days,
      count: agents.length - unused,
      agents: agents.length,
    });
  return (
    <div className="mb-1 flex min-h-8 flex-wrap items-center gap-x-4 gap-y-1 px-1.5 text-muted">
      <p className="mr-auto">
        {text} {data?.indexing && t('graph.transcripts-loading')}
      </p>
      {counts && !table && (
        <>
          <span className="flex items-center gap-1.5">
            <span aria-hidden className="size-2 rounded-full bg-muted/40" /> {t('graph.not-loaded')}
          </span>
          <span className="flex items-center gap-1.5">
            <span
              aria-hidden
              className="h-2.5 w-10 rounded-full bg-linear-to-r from-accent/50 to-accent"
            />
            {t('graph.legend-use', { sessions: data?.agents[0]?.sessions ?? 0 })}
          </span>
          {unused > 0 && (
            <Button size="sm" onClick={() => setQueryParams({ mode: 'table', sort: 'use' })}>
              {t('graph.list-unused', { unused })}
            </Button>
          )}
        </>
      )}
    </div>
  );
}
