import { LocateFixed, Orbit, SearchX } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { lazyDialog, lazyPart } from '@/components/ui/lazy';
import { Notice } from '@/components/ui/notice';
import { setQueryParams } from '@/lib/client/location';
import { useBrainTraits } from '@/lib/client/use-brain-traits';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { Graph } from '@/lib/contract/views/graph';
import { NewAgentButton } from './create/new-agent-button';
import { GraphLegend } from './graph-legend';
import { GraphNotices } from './graph-notices';
import { GraphToolbar } from './graph-toolbar';
import { LazyGraphCanvas, useWebGl } from './lazy-graph-canvas';
import { LiveBar } from './live/live-bar';
import { ReplayBar } from './live/replay-bar';
import { useAgentUse } from './live/use-agent-use';
import { useReplay } from './live/use-replay';
import { selectAgent } from './select-agent';
import { UsableAgents } from './usable-agents';
import { useGraphFilter } from './use-graph-filter';
import { useReach } from './use-reach';
import { isAgent } from './vocabulary';

const AgentTable = lazyPart(() => import('./agent-table'));
const AgentCard = lazyPart(() => import('./card/agent-card'));
const NewAgentDialog = lazyDialog(() => import('./create/new-agent-dialog'));

export function GraphWorkspace({ graph: whole }: { graph: Graph }) {
  const reach = useReach(whole);
  const { graph, card: selected } = reach;
  const live = useView('activity').data;
  const replay = useReplay();
  const use = useAgentUse(!!live?.sessions && !replay);
  const activity = replay ? replay.scene?.activity : live;
  const [creating] = useQueryParam('new');
  const [mode] = useQueryParam('mode');
  const [resetCount, setResetCount] = useState(0);
  const filtering = useGraphFilter(graph.nodes, reach.inCore);
  const { ownAgents } = useBrainTraits();
  const webGl = useWebGl();
  const table = mode === 'table' || !webGl;

  const noAgents = !graph.nodes.some((node) => isAgent(node) || node.zone === 'core');
  const noMatches = !noAgents && filtering.passing.length === 0;

  return (
    <div
      className="relative flex h-full max-lg:flex-col"
      onKeyDown={(event) => event.key === 'Escape' && !event.defaultPrevented && selectAgent(null)}
    >
      <div className="flex min-h-0 min-w-0 flex-1 flex-col">
        <GraphToolbar graph={graph} filtering={filtering} />
        {!webGl && <Notice className="m-3">{t('graph.no-webgl')}</Notice>}
        <GraphNotices diagnostics={graph.diagnostics} />

        <div className="relative min-h-0 flex-1">
          {table ? (
            <AgentTable
              graph={graph}
              nodes={filtering.passing}
              tiers={filtering.tiers}
              use={use.counts}
              activity={activity}
              selected={selected}
            />
          ) : (
            <>
              <LazyGraphCanvas
                graph={graph}
                activity={activity}
                matches={filtering.matches ?? replay?.scene?.loaded}
                use={use.counts}
                latest={replay?.scene?.load?.agent}
                selected={selected}
                onSelect={selectAgent}
                resetCount={resetCount}
                signals={!replay}
              />
              <Button
                size="sm"
                icon={LocateFixed}
                className="absolute top-3 right-3"
                onClick={() => setResetCount(resetCount + 1)}
              >
                <span className="max-sm:sr-only">{t('graph.reset-view')}</span>
              </Button>
            </>
          )}
          {noAgents && (
            <EmptyState
              icon={Orbit}
              title={t('graph.no-agents-yet')}
              className="absolute inset-0 bg-canvas"
              action={graph.mayCreate && <NewAgentButton />}
            >
              {t('graph.empty-hint', { ownAgents })}
            </EmptyState>
          )}
          {noMatches && (
            <EmptyState
              icon={SearchX}
              title={t('graph.no-agent-matches')}
              className="absolute inset-0 bg-canvas/85"
              action={<Button onClick={filtering.clear}>{t('graph.show-all-agents')}</Button>}
            >
              {t('graph.search-hint')}
            </EmptyState>
          )}
        </div>
        {replay && <ReplayBar replay={replay} />}
        {!replay && live?.sessions && (
          <LiveBar
            sessions={live.sessions}
            examples={live.examples}
            nodes={graph.nodes}
            use={use}
            table={table}
          />
        )}
        <GraphLegend graph={graph} shown={filtering.matches && filtering.passing} marks={!table} />
      </div>
      {selected && <AgentCard id={selected} graph={whole} activity={activity} />}
      {!selected && reach.hasCore && (
        <UsableAgents
          reach={reach}
          own={filtering.passing.filter((node) => isAgent(node) && !node.locked)}
          inCore={filtering.passingInCore}
        />
      )}
      {creating && <NewAgentDialog graph={whole} onClose={() => setQueryParams({ new: null })} />}
    </div>
  );
}
