import type { ReactNode } from 'react';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { Tabs } from '@/components/ui/tabs';
import { useBrainTraits } from '@/lib/client/use-brain-traits';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { AgentCard, Graph } from '@/lib/contract/views/graph';
import { ContextTab } from './context-tab';
import { GateTab } from './gate-tab';
import { InvocableList } from './invocable-list';
import { ProtocolTab } from './protocol-tab';
import { RouteList } from './route-list';
import { RulesTab } from './rules-tab';
import { SoulTab } from './soul-tab';

export function CardTabs({ card, graph }: { card: AgentCard; graph: Graph }) {
  const [wanted, setTab] = useQueryParam('tab');
  const { hasTiers } = useBrainTraits();
  const overview = useView('overview').data;
  const mayStartSoul = overview?.view === 'owner' && !overview.readOnly && !overview.stock;
  const isOutside = graph.souls?.some(({ agent, outside }) => outside && agent === card.id);
  const tab = (value: string, label: string, content: ReactNode) => ({ value, label, content });
  const protocol = tab('protocol', t('graph.protocol'), <ProtocolTab card={card} />);
  const soul = tab(
    'soul',
    t('graph.soul'),
    <SoulTab agent={card.id} soul={card.soul} mayStart={mayStartSoul} />,
  );
  const routes = tab('routes', t('graph.routes'), <RouteList id={card.id} graph={graph} />);
  const rules = tab('rules', t('rules.title'), <RulesTab agent={card.id} />);

  const tabs = [];
  if (isOutside) {
    tabs.push(soul, ...(card.path ? [protocol] : []));
  } else if (card.zone === 'core') {
    tabs.push(
      tab('agents', t('graph.agents'), <InvocableList agents={card.invocable ?? []} />),
      routes,
    );
  } else if (card.zone === 'human') {
    tabs.push(routes);
  } else {
    tabs.push(
      protocol,
      tab('context', t('graph.context'), <ContextTab context={card.context} />),
      tab('gate', hasTiers ? t('graph.gate') : t('graph.profile'), <GateTab gate={card.gate} />),
      routes,
      ...(overview?.liveSessions ? [rules] : []),
      ...(card.soul || mayStartSoul ? [soul] : []),
    );
  }
  const current = tabs.find(({ value }) => value === wanted) ?? tabs[0] ?? routes;

  return (
    <Tabs
      label={t('graph.card-tabs')}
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
