import clsx from 'clsx';
import { Orbit, Sparkles, Table2, X } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { DialogButton } from '@/components/ui/dialog-button';
import { SearchInput } from '@/components/ui/input';
import { lazyDialog } from '@/components/ui/lazy';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { Select } from '@/components/ui/select';
import { zoneLooks } from '@/components/ui/zone-badge';
import { useQueryParam } from '@/lib/client/use-query-param';
import { t } from '@/lib/client/words';
import type { Graph } from '@/lib/contract/views/graph';
import { NewAgentButton } from './create/new-agent-button';
import { useWebGl } from './lazy-graph-canvas';
import { selectAgent } from './select-agent';
import type { GraphFiltering } from './use-graph-filter';

const SoulsDialog = lazyDialog(() => import('./souls-dialog'));

const MODES = [
  { value: 'graph', label: t('graph.graph'), icon: Orbit },
  { value: 'table', label: t('graph.table'), icon: Table2 },
] as const;

const FILTER_ZONES = ['kernel', 'project', 'personal'] as const;

export function GraphToolbar({ graph, filtering }: { graph: Graph; filtering: GraphFiltering }) {
  const { nodes, souls, mayCreate } = graph;
  const [mode, setMode] = useQueryParam('mode');
  const webGl = useWebGl();
  const { filter, tiers, passing, matches, change, clear } = filtering;
  const zones = FILTER_ZONES.filter((zone) => nodes.some((node) => node.zone === zone));

  return (
    <div className="flex flex-wrap items-center gap-2 border-b px-3 py-2">
      <SearchInput
        label={t('graph.search-agents')}
        className="min-w-40 flex-1 sm:max-w-64"
        value={filter.query}
        onChange={(query) => change({ query })}
        onKeyDown={(event) =>
          event.key === 'Enter' && matches && passing[0] && selectAgent(passing[0].id)
        }
      />
      {tiers.length > 0 && (
        <Select
          aria-label={t('graph.filter-by-tier')}
          value={filter.tier}
          onChange={(tier) => change({ tier })}
          none={t('graph.any-tier')}
          options={tiers}
          labelOf={(tier) => t('graph.unlocked-at', { tier })}
        />
      )}
      {zones.length > 1 && (
        <div role="group" aria-label={t('graph.filter-by-zone')} className="flex gap-1">
          {zones.map((zone) => {
            const { label, icon: Icon, text } = zoneLooks[zone];
            const pressed = filter.zones.includes(zone);
            const toggled = pressed
              ? filter.zones.filter((other) => other !== zone)
              : [...filter.zones, zone];
            return (
              <Button
                key={zone}
                size="sm"
                aria-pressed={pressed}
                className="h-8 aria-pressed:border-accent aria-pressed:bg-accent/15"
                onClick={() => change({ zones: toggled })}
              >
                <Icon aria-hidden className={clsx('size-2.5 fill-current', text)} />
                {label}
              </Button>
            );
          })}
        </div>
      )}
      {matches && (
        <Button variant="ghost" size="sm" icon={X} onClick={clear}>
          {t('graph.clear')}
        </Button>
      )}
      <div className="ml-auto flex items-center gap-2">
        {mayCreate && <NewAgentButton />}
        {souls && (
          <DialogButton
            size="sm"
            icon={Sparkles}
            className="h-8"
            dialog={(close) => <SoulsDialog souls={souls} onClose={close} />}
          >
            {t('graph.souls')} <span className="text-muted tabular-nums">{souls.length}</span>
          </DialogButton>
        )}
        {webGl && (
          <SegmentedControl
            label={t('graph.show-as')}
            options={MODES}
            value={mode === 'table' ? mode : 'graph'}
            onChange={(next) => setMode(next === 'table' ? next : null)}
            iconsOnly
          />
        )}
      </div>
    </div>
  );
}
