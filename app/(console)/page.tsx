import { GraphPanel } from '@/components/graph/graph-panel';

export const metadata = { title: 'Agent Graph' };

export default function GraphPage() {
  return <GraphPanel />;
}
