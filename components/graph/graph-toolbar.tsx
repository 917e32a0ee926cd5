import clsx from 'clsx';
import { Orbit, Search, Table2, X } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/input';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { Select } from '@/components/ui/select';
import { zoneLooks } from '@/components/ui/zone-badge';
import type { Graph, GraphNode } from '@/lib/contract/views/graph';
import { NewAgentButton } from './create/new-agent-button';
import { SoulsButton } from './souls-button';
import type { GraphFiltering } from './use-graph-filter';

const MODES = [
  { value: 'graph', label: 'Graph', icon: Orbit },
  { value: 'table', label: 'Table', icon: Table2 },
] as const;

const FILTER_ZONES = ['kernel', 'project', 'personal'] as const;

interface GraphToolbarProps {
  nodes: GraphNode[];
  souls: Graph['souls'];
  mayCreate: Graph['mayCreate'];
  filtering: GraphFiltering;
  /** Null when there is no choice. */
  mode: 'graph' | 'table' | null;
  onMode(mode: 'graph' | 'table'): void;
  onSelect(id: string): void;
}

export function GraphToolbar({
  nodes,
  souls,
  mayCreate,
  filtering,
  mode,
  onMode,
  onSelect,
}: GraphToolbarProps) {
  const { filter, tiers, passing, matches, change, clear } = filtering;
  const zones = FILTER_ZONES.filter((zone) => nodes.some((node) => node.zone === zone));

  return (
    <div className="flex flex-wrap items-center gap-2 border-b px-3 py-2">
      <Input
        type="search"
        icon={Search}
        aria-label="Search agents"
        placeholder="Search agents"
        className="min-w-40 flex-1 sm:max-w-64"
        value={filter.query}
        onChange={(event) => change({ query: event.target.value })}
        onKeyDown={(event) =>
          event.key === 'Enter' && matches && passing[0] && onSelect(passing[0].id)
        }
      />
      {tiers.length > 0 && (
        <Select
          aria-label="Filter by tier"
          value={filter.tier}
          onChange={(event) => change({ tier: event.target.value })}
        >
          <option value="">Any tier</option>
          {tiers.map((tier) => (
            <option key={tier} value={tier}>
              Unlocked at {tier}
            </option>
          ))}
        </Select>
      )}
      {zones.length > 1 && (
        <div role="group" aria-label="Filter by zone" className="flex gap-1">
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
          Clear
        </Button>
      )}
      <div className="ml-auto flex items-center gap-2">
        {mayCreate && <NewAgentButton />}
        {souls && <SoulsButton souls={souls} />}
        {mode && (
          <SegmentedControl
            label="Show as"
            options={MODES}
            value={mode}
            onChange={onMode}
            iconsOnly
          />
        )}
      </div>
    </div>
  );
}
