import { ProposalsPanel } from '@/components/learning/proposals/proposals-panel';
import { t } from '@/lib/client/words';

export const metadata = { title: t('page.proposals') };

export default function ProposalsPage() {
  return <ProposalsPanel />;
}
