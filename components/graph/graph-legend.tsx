import { standingLooks } from '@/components/ui/standing-badge';
import { Term } from '@/components/ui/term';
import { rich, t } from '@/lib/client/words';
import type { Graph, GraphNode } from '@/lib/contract/views/graph';
import { useBrainTraits } from '@/lib/client/use-brain-traits';
import { EDGE_BUDGET } from './layout/edge-budget';
import { isAgent } from './vocabulary';

const LINE = 'w-5 border-t';
const RING = 'size-2.5 rounded-full border-2';

const ONE_SIDED = {
  label: t('graph.one-sided'),
  swatch: `${LINE} border-dashed border-muted`,
  hint: t('graph.legend-one-sided'),
};
const MARKS = [
  {
    label: t('graph.route'),
    swatch: `${LINE} border-zone-project`,
    hint: t('graph.legend-arrow'),
  },
  ONE_SIDED,
  {
    label: t('graph.disabled'),
    swatch: 'w-5 border-t-2 border-dotted border-danger',
    hint: t('graph.legend-route-off'),
  },
  { label: t('graph.working'), swatch: `${RING} border-ok`, hint: t('graph.legend-working') },
];
const LOCKED = {
  label: t('graph.locked'),
  swatch: `${RING} border-zone-project`,
  hint: t('graph.locked-by-tier'),
};

const STANDINGS = [
  { ...standingLooks.draft, status: 'draft', swatch: 'size-2.5 rounded-full bg-zone-project/45' },
  { ...standingLooks.retired, status: 'retired', swatch: 'size-2.5 rounded-full bg-muted/45' },
];

interface GraphLegendProps {
  graph: Graph;
  /** What passes the filters; null when there are none. */
  shown: GraphNode[] | null;
  marks: boolean;
}

export function GraphLegend({ graph, shown, marks }: GraphLegendProps) {
  const agents = graph.nodes.filter(isAgent).length;
  const routes = graph.edges.length;
  const { ipcIsMatrix } = useBrainTraits();
  const entries = [
    ...MARKS.filter((mark) => ipcIsMatrix || mark !== ONE_SIDED),
    ...(graph.nodes.some((node) => node.locked) ? [LOCKED] : []),
    ...STANDINGS.filter(({ status }) => graph.nodes.some((node) => node.status === status)),
  ];

  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-1 border-t px-4 py-2 text-xs text-muted">
      <p className="mr-auto tabular-nums">
        <span role="status">
          {shown
            ? t('graph.shown-count', { shown: shown.filter(isAgent).length, agents })
            : t('graph.agent-count', { agents })}
        </span>
        {' · '}
        {rich('graph.route-count', { routes, term: <Term name="route" /> })}
        {marks && routes > EDGE_BUDGET && `, ${t('graph.routes-partly-drawn')}`}
      </p>
      {marks && (
        <ul aria-label={t('graph.legend')} className="flex flex-wrap gap-x-4 gap-y-1">
          {entries.map(({ label, swatch, hint }) => (
            <li key={label} title={hint} className="flex items-center gap-1.5">
              <span aria-hidden className={swatch} />
              {label}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
