import { t } from '@/lib/client/words';

export const metadata = { title: t('page.proposals') };
export { ProposalsPanel as default } from '@/components/learning/proposals/proposals-panel';
