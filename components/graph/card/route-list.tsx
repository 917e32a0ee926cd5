import clsx from 'clsx';
import { useMemo, useState } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { StandingBadge } from '@/components/ui/standing-badge';
import { zoneLooks } from '@/components/ui/zone-badge';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { Graph, GraphEdge, GraphNode } from '@/lib/contract/views/graph';
import { compareIds } from '../layout/topology';
import { selectAgent } from '../select-agent';
import { nodeName, routeState } from '../vocabulary';
import { ConnectForm } from './connect-form';
import { PatchDialog, type Ends } from './patch-dialog';
import { RouteControls } from './route-controls';

const PAGE = 100;

interface Route {
  edge: GraphEdge;
  peer: GraphNode;
  editable: boolean;
}

type Patching = { onPatch(ends: Ends): void };

export function RouteList({ id, graph }: { id: string; graph: Graph }) {
  const [patching, setPatching] = useState<Ends>();
  const canWrite = useCanWrite();
  const isOwner = useView('overview').data?.view === 'owner';
  const { outgoing, incoming, routable } = useMemo(() => {
    const routable = new Set(
      graph.nodes
        .filter(({ zone }) => canWrite && (isOwner || zone === 'project' || zone === 'human'))
        .map((node) => node.id),
    );
    const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
    const collect = (own: 'from' | 'to', other: 'from' | 'to') =>
      graph.edges
        .flatMap((edge) => {
          const peer = edge[own] === id && nodes.get(edge[other]);
          return peer ? { edge, peer, editable: routable.has(id) && routable.has(peer.id) } : [];
        })
        .sort((a, b) => compareIds(a.peer.id, b.peer.id));
    return { outgoing: collect('from', 'to'), incoming: collect('to', 'from'), routable };
  }, [graph, id, canWrite, isOwner]);

  return (
    <div className="grid grid-cols-1 gap-5">
      {routable.has(id) && <ConnectForm id={id} onPatch={setPatching} />}
      <RouteGroup title={t('graph.sends-to')} routes={outgoing} onPatch={setPatching} />
      <RouteGroup title={t('graph.receives-from')} routes={incoming} onPatch={setPatching} />
      {patching && <PatchDialog {...patching} onClose={() => setPatching(undefined)} />}
      {[...outgoing, ...incoming].some(({ edge }) => !edge.agreed) && (
        <p className="text-xs text-muted">{t('graph.one-sided-hint')}</p>
      )}
    </div>
  );
}

function RouteGroup({ title, routes, onPatch }: { title: string; routes: Route[] } & Patching) {
  const [limit, setLimit] = useState(PAGE);
  return (
    <section aria-label={title}>
      <h3 className="mb-1 text-xs font-medium text-muted">
        {title} · {routes.length}
      </h3>
      {routes.length === 0 && <p className="text-sm">{t('graph.nobody')}</p>}
      <ul className="divide-y">
        {routes.slice(0, limit).map((route) => (
          <RouteRow key={route.peer.id} {...route} onPatch={onPatch} />
        ))}
      </ul>
      {routes.length > limit && (
        <Button size="sm" className="mt-2" onClick={() => setLimit(limit + PAGE)}>
          {t('graph.show-more')}
        </Button>
      )}
    </section>
  );
}

function RouteRow({ edge, peer, editable, onPatch }: Route & Patching) {
  const { icon: Icon, text } = zoneLooks[peer.zone];
  const state = routeState(edge);
  return (
    <li className="flex flex-wrap items-center gap-x-2 text-sm">
      <button
        type="button"
        className="flex min-w-0 flex-1 items-center gap-2 py-1.5 hover:underline"
        onClick={() => selectAgent(peer.id)}
      >
        <Icon aria-hidden className={clsx('size-2.5 shrink-0 fill-current', text)} />
        <span className="truncate">{nodeName(peer)}</span>
      </button>
      {edge.signals && (
        <span className="order-last basis-full pb-1.5 pl-4.5 text-xs text-muted">
          {edge.signals.length > 0
            ? t('graph.only', { signals: edge.signals.join(', ') })
            : t('graph.no-signals')}
        </span>
      )}
      <StandingBadge standing={peer.status} />
      {state === 'one-sided' && <Badge>{t('graph.one-sided')}</Badge>}
      {state === 'disabled' && <Badge tone="danger">{t('graph.disabled')}</Badge>}
      {editable && <RouteControls edge={edge} onPatch={onPatch} />}
    </li>
  );
}
