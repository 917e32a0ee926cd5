import { standingLooks } from '@/components/ui/standing-badge';
import { Term } from '@/components/ui/term';
import type { Graph, GraphNode } from '@/lib/contract/views/graph';
import { useBrainTraits } from '@/lib/client/use-brain-traits';
import { EDGE_BUDGET } from './layout/edge-budget';
import { isAgent } from './vocabulary';

const LINE = 'w-5 border-t';
const RING = 'size-2.5 rounded-full border-2';

const ONE_SIDED = {
  label: 'One-sided',
  swatch: `${LINE} border-dashed border-muted`,
  hint: 'One end names it and the other excludes it',
};
const MARKS = [
  {
    label: 'Route',
    swatch: `${LINE} border-zone-project`,
    hint: 'The arrow points at the receiver',
  },
  ONE_SIDED,
  {
    label: 'Disabled',
    swatch: 'w-5 border-t-2 border-dotted border-danger',
    hint: 'Turned off in profil/routing.yml',
  },
  {
    label: 'Working',
    swatch: `${RING} border-ok`,
    hint: 'Has an open claim or a running task, or a session at work has loaded it',
  },
];
const LOCKED = {
  label: 'Locked',
  swatch: `${RING} border-zone-project`,
  hint: 'Your tier does not unlock it',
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
          {shown && `${shown.filter(isAgent).length.toLocaleString('en')} of `}
          {agents.toLocaleString('en')} {agents === 1 ? 'agent' : 'agents'}
        </span>
        {' · '}
        {routes.toLocaleString('en')} <Term name="route">{routes === 1 ? 'route' : 'routes'}</Term>
        {marks && routes > EDGE_BUDGET && ', not all drawn: select an agent to see its own'}
      </p>
      {marks && (
        <ul aria-label="Legend" className="flex flex-wrap gap-x-4 gap-y-1">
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
