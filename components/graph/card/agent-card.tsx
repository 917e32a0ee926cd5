import { Package, Replace, UserRound, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { LookBadge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Tooltip } from '@/components/ui/tooltip';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { ZoneBadge } from '@/components/ui/zone-badge';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { Activity, Graph } from '@/lib/contract/views/graph';
import { AgentStatus } from '../agent-status';
import { LoadedBy } from '../live/session-link';
import { selectAgent } from '../select-agent';
import { isAgent, nodeName } from '../vocabulary';
import { AgentJobsSection } from './agent-jobs';
import { CardTabs } from './card-tabs';
import { useSkipCovered } from './use-skip-covered';

const origins = {
  shipped: { label: t('graph.shipped'), icon: Package, hint: t('graph.origin-shipped') },
  replaced: { label: t('graph.replaced'), icon: Replace, hint: t('graph.origin-replaced') },
  own: { label: t('graph.owners-own'), icon: UserRound, hint: t('graph.origin-own') },
};

function OriginBadge({ origin }: { origin: keyof typeof origins }) {
  return (
    <Tooltip content={origins[origin].hint}>
      <LookBadge tabIndex={0} look={{ ...origins[origin], tone: 'neutral' }} />
    </Tooltip>
  );
}

interface AgentCardProps {
  id: string;
  graph: Graph;
  activity: Activity | undefined;
}

/** A side panel, or a sheet on a narrow screen. It is not modal: the graph stays in use beside it. */
export default function AgentCard({ id, graph, activity }: AgentCardProps) {
  const card = useView('agents/{id}', { id });
  const node = graph.nodes.find((each) => each.id === id);
  const work = activity?.working.filter(({ agent }) => agent === id) ?? [];
  const panel = useRef<HTMLElement>(null);
  useSkipCovered(panel);

  useEffect(() => {
    const opener = document.activeElement;
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }, []);
  useEffect(() => {
    // Someone stepping through the graph by keyboard keeps their place.
    if (document.activeElement?.getAttribute('role') !== 'application') panel.current?.focus();
  }, [id]);

  return (
    <aside
      ref={panel}
      tabIndex={-1}
      aria-label={t('graph.agent-card')}
      className="z-20 flex flex-col bg-surface outline-none max-lg:absolute max-lg:inset-x-0 max-lg:bottom-0 max-lg:h-3/4 max-lg:rounded-t-xl max-lg:border-t max-lg:shadow-2xl lg:w-104 lg:shrink-0 lg:border-l 2xl:w-128"
    >
      <div className="grid gap-1.5 py-2 pr-2 pl-4">
        <div className="flex items-center gap-2">
          <h2 className="min-w-0 flex-1 text-base font-semibold tracking-tight wrap-anywhere">
            {node ? nodeName(node) : id}
            {node?.version && <span className="font-normal text-muted"> v{node.version}</span>}
          </h2>
          <Button
            icon={X}
            aria-label={t('graph.close-the-card')}
            onClick={() => selectAgent(null)}
          />
        </div>
        {node && (
          <div className="flex flex-wrap gap-1.5">
            <ZoneBadge zone={node.zone} />
            {card.data?.origin && <OriginBadge origin={card.data.origin} />}
            <AgentStatus node={node} working={work.length > 0} />
          </div>
        )}
        {card.data?.description && (
          <p className="line-clamp-4 pr-2 text-sm wrap-anywhere text-muted">
            {card.data.description}
          </p>
        )}
        {work.length > 0 && (
          <p className="line-clamp-2 pr-2 text-xs wrap-anywhere text-ok">
            {work.map(({ reason }) => reason).join(' · ')}
          </p>
        )}
        <LoadedBy agent={id} activity={activity} />
        {node && isAgent(node) && !node.locked && (
          <div className="pt-1 pr-2">
            <AgentJobsSection key={id} agent={id} />
          </div>
        )}
      </div>
      <ViewBoundary view={card} label={t('graph.this-agent')}>
        {(data) => <CardTabs key={id} card={data} graph={graph} />}
      </ViewBoundary>
    </aside>
  );
}
