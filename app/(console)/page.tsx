import { t } from '@/lib/client/words';

export const metadata = { title: t('page.agent-graph') };
export { GraphPanel as default } from '@/components/graph/graph-panel';
