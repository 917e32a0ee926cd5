import { GraphPanel } from '@/components/graph/graph-panel';
import { t } from '@/lib/client/words';

export const metadata = { title: t('page.agent-graph') };

export default function GraphPage() {
  return <GraphPanel />;
}
