import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { Tabs } from '@/components/ui/tabs';
import { useQueryParam } from '@/lib/client/use-query-param';
import type { AgentCard, Graph } from '@/lib/contract/views/graph';
import { ContextTab } from './context-tab';
import { GateTab } from './gate-tab';
import { InvocableList } from './invocable-list';
import { ProtocolTab } from './protocol-tab';
import { RouteList } from './route-list';
import { SoulTab } from './soul-tab';

interface CardTabsProps {
  card: AgentCard;
  graph: Graph;
  onSelect(id: string): void;
}

export function CardTabs({ card, graph, onSelect }: CardTabsProps) {
  const [wanted, setTab] = useQueryParam('tab');
  const routes = {
    value: 'routes',
    label: 'Routes',
    content: <RouteList id={card.id} graph={graph} onSelect={onSelect} />,
  };
  const tabs = [];
  if (card.zone === 'core') {
    tabs.push({
      value: 'agents',
      label: 'Agents',
      content: <InvocableList agents={card.invocable ?? []} />,
    });
  } else if (card.zone !== 'human') {
    tabs.push(
      { value: 'protocol', label: 'Protocol', content: <ProtocolTab card={card} /> },
      { value: 'context', label: 'Context', content: <ContextTab context={card.context} /> },
      { value: 'gate', label: 'Gate', content: <GateTab gate={card.gate} /> },
    );
  }
  tabs.push(routes);
  if (card.soul) tabs.push({ value: 'soul', label: 'Soul', content: <SoulTab soul={card.soul} /> });
  const current = tabs.find(({ value }) => value === wanted) ?? tabs[0] ?? routes;

  return (
    <Tabs
      label="Parts of the card"
      tabs={tabs}
      value={current.value}
      onChange={setTab}
      className="flex-1"
    >
      <DiagnosticsList diagnostics={card.diagnostics} className="mb-4" />
      {current.content}
    </Tabs>
  );
}
