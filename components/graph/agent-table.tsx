import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useMemo, useRef, type KeyboardEvent } from 'react';
import { ZoneBadge } from '@/components/ui/zone-badge';
import { useQueryParam } from '@/lib/client/use-query-param';
import { t } from '@/lib/client/words';
import type { Activity, Graph, GraphNode } from '@/lib/contract/views/graph';
import { sortRows, toRows, type SortKey } from './agent-rows';
import { AgentStatus } from './agent-status';
import { SessionMark } from './live/session-link';
import type { UseCounts } from './live/use-agent-use';
import { selectAgent } from './select-agent';
import { nodeName } from './vocabulary';

const ROW_HEIGHT = 36;

const COLUMNS: { label: string; key?: SortKey; width: string }[] = [
  { label: t('graph.agent'), key: 'name', width: 'w-52' },
  { label: t('graph.zone'), key: 'zone', width: 'w-30' },
  { label: t('graph.tier'), key: 'tier', width: 'w-24' },
  { label: t('graph.sends'), key: 'sends', width: 'w-22' },
  { label: t('graph.receives'), key: 'receives', width: 'w-24' },
  { label: t('graph.loaded-in'), key: 'use', width: 'w-36' },
  { label: t('graph.status'), key: 'status', width: 'w-52' },
  { label: t('graph.description'), width: '' },
];

interface AgentTableProps {
  graph: Graph;
  nodes: GraphNode[];
  tiers: string[];
  activity: Activity | undefined;
  use: UseCounts | undefined;
  selected: string | null;
}

function moveFocus(event: KeyboardEvent<HTMLElement>) {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  event.preventDefault();
  const row = event.currentTarget;
  (event.key === 'ArrowDown' ? row.nextElementSibling : row.previousElementSibling)
    ?.querySelector('button')
    ?.focus();
}

export default function AgentTable(props: AgentTableProps) {
  const { graph, nodes, tiers, activity, use, selected } = props;
  const [sortParam, setSort] = useQueryParam('sort');
  const sort = sortParam ?? 'name';
  const rows = useMemo(
    () => sortRows(toRows(graph, nodes, activity, use), sort, tiers),
    [graph, nodes, activity, use, sort, tiers],
  );

  const hasTiers = tiers.length > 0;
  const columns = COLUMNS.filter(
    ({ key }) => (hasTiers || key !== 'tier') && (use || key !== 'use'),
  );

  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing that it returns is memoised
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    // An ordinary brain is there in full, for screen readers and the browser's own search.
    overscan: rows.length <= 200 ? rows.length : 20,
  });
  const items = virtualizer.getVirtualItems();

  return (
    <div
      ref={scroller}
      className="absolute inset-0 scroll-pt-10 overflow-auto [overflow-anchor:none]"
    >
      <table
        aria-label={t('graph.agents')}
        aria-rowcount={rows.length + 1}
        className="w-full min-w-264 table-fixed text-left text-sm"
      >
        <thead className="sticky top-0 z-10 bg-surface text-xs text-muted shadow-[0_1px_var(--color-line)]">
          <tr aria-rowindex={1}>
            {columns.map(({ label, key, width }) => {
              const order =
                sort === key ? 'ascending' : sort === `-${key}` ? 'descending' : undefined;
              const Arrow = order === 'descending' ? ArrowDown : ArrowUp;
              return (
                <th
                  key={label}
                  scope="col"
                  aria-sort={order}
                  className={clsx('h-9 px-3 font-medium whitespace-nowrap', width)}
                >
                  {key ? (
                    <button
                      type="button"
                      className={clsx(
                        'flex items-center gap-1 py-1 hover:text-ink',
                        order && 'text-ink',
                      )}
                      onClick={() => setSort(sort === key ? `-${key}` : key)}
                    >
                      {label}
                      <Arrow aria-hidden className={clsx('size-3', !order && 'invisible')} />
                    </button>
                  ) : (
                    label
                  )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: items[0]?.start ?? 0 }} />
          {items.map(({ index }) => {
            const row = rows[index];
            if (!row) return null;
            const { node } = row;
            return (
              <tr
                key={node.id}
                aria-rowindex={index + 2}
                style={{ height: ROW_HEIGHT }}
                className={clsx(
                  'cursor-pointer border-b *:truncate *:px-3',
                  node.id === selected ? 'bg-raised' : 'hover:bg-surface',
                )}
                onClick={() => selectAgent(node.id)}
                onKeyDown={moveFocus}
              >
                <th scope="row" className={clsx('font-medium', node.status && 'text-muted')}>
                  <button
                    type="button"
                    aria-current={node.id === selected}
                    className="block max-w-full truncate py-1"
                  >
                    {nodeName(node)}
                  </button>
                </th>
                <td>
                  <ZoneBadge zone={node.zone} />
                </td>
                {hasTiers && <td className="text-muted">{node.tier}</td>}
                <td className="tabular-nums">{row.sends}</td>
                <td className="tabular-nums">{row.receives}</td>
                {use && (
                  <td className={clsx('tabular-nums', !row.use && 'text-muted')}>
                    {row.use === 0
                      ? t('graph.no-session')
                      : row.use && t('graph.session-count', { use: row.use })}
                  </td>
                )}
                <td className="space-x-1">
                  {row.loadedBy.map((session) => (
                    <SessionMark key={session.id} session={session} />
                  ))}
                  <AgentStatus node={node} working={row.working} />
                </td>
                <td className="text-muted" title={node.description}>
                  {node.description}
                </td>
              </tr>
            );
          })}
          <tr
            aria-hidden
            style={{ height: virtualizer.getTotalSize() - (items.at(-1)?.end ?? 0) }}
          />
        </tbody>
      </table>
    </div>
  );
}
