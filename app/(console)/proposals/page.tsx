import { ProposalsPanel } from '@/components/learning/proposals/proposals-panel';

export const metadata = { title: 'Proposals' };

export default function ProposalsPage() {
  return <ProposalsPanel />;
}
