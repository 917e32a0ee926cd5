import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { countOf, formatCount } from '@/components/ui/figures';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { setQueryParams } from '@/lib/client/location';
import type { GraphNode, LoadingSession } from '@/lib/contract/views/graph';
import { isAgent } from '../vocabulary';
import { SessionLink } from './session-link';
import { markSessions } from './session-marks';
import { PERIODS, type AgentUseState } from './use-agent-use';

const COLOURINGS = [
  { value: 'zone', label: 'Zone' },
  ...PERIODS.map((days) => ({ value: days, label: `Use, ${days} days` })),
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
    <section aria-label="Sessions and use" className="border-t px-2.5 py-1 text-xs">
      {use.days && <UseSummary nodes={nodes} use={use} table={table} />}
      <div className="flex flex-wrap items-center gap-x-3">
        {examples && <Badge>Examples</Badge>}
        {sessions.length === 0 ? (
          <p className="flex-1 px-1.5 text-muted">No session is open.</p>
        ) : (
          <ul
            aria-label="Open sessions"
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
          label="Colour by"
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
  let text = error?.message ?? 'Counting…';
  if (data && !counts)
    text = `No session in the last ${data.days} days, so there is no use to show.`;
  if (data && counts)
    text = `${countOf(data.sessions, 'session')} in the last ${data.days} days loaded ${formatCount(agents.length - unused)} of ${countOf(agents.length, 'agent')}. A load is a read of the agent’s file.`;
  return (
    <div className="mb-1 flex min-h-8 flex-wrap items-center gap-x-4 gap-y-1 px-1.5 text-muted">
      <p className="mr-auto">
        {text} {data?.indexing && 'Transcripts are still being read.'}
      </p>
      {counts && !table && (
        <>
          <span className="flex items-center gap-1.5">
            <span aria-hidden className="size-2 rounded-full bg-muted/40" /> Not loaded
          </span>
          <span className="flex items-center gap-1.5">
            <span
              aria-hidden
              className="h-2.5 w-10 rounded-full bg-linear-to-r from-accent/50 to-accent"
            />
            Loaded, in up to {countOf(data?.agents[0]?.sessions ?? 0, 'session')}
          </span>
          {unused > 0 && (
            <Button size="sm" onClick={() => setQueryParams({ mode: 'table', sort: 'use' })}>
              List the {formatCount(unused)} not loaded
            </Button>
          )}
        </>
      )}
    </div>
  );
}
