import clsx from 'clsx';
import { FileDiff, Sparkles, Text } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { useNow } from '@/lib/client/clock';
import { formatDuration } from '@/lib/client/duration';
import type { ProposalStatus, ProposalSummary } from '@/lib/contract/views/learning';

const URGENT_MS = 12 * 3_600_000;

export const kinds = {
  edit: { label: 'Edit', icon: FileDiff },
  prose: { label: 'Prose', icon: Text },
  soul: { label: 'Soul entry', icon: Sparkles },
};

export const statuses = {
  pending: { label: 'Pending', tone: 'info' },
  stale: { label: 'Stale', tone: 'warn' },
  approved: { label: 'Approved', tone: 'ok' },
  rejected: { label: 'Rejected', tone: 'danger' },
  expired: { label: 'Expired', tone: 'neutral' },
} as const;

export const isOpen = (status: ProposalStatus) => status === 'pending' || status === 'stale';

export function StatusBadge({ proposal }: { proposal: ProposalSummary }) {
  const { label, tone } = statuses[proposal.status];
  return <Badge tone={tone}>{proposal.decision?.applied === 'todo' ? 'To-do' : label}</Badge>;
}

export function TimeLeft({ expiresAt }: { expiresAt: string | null }) {
  const now = useNow();
  if (expiresAt === null) return <span>expiry unreadable</span>;
  const expiry = new Date(expiresAt);
  const left = expiry.getTime() - now;
  return (
    <time
      dateTime={expiresAt}
      title={`Expires ${expiry.toLocaleString()}`}
      className={clsx('whitespace-nowrap', left < URGENT_MS && 'text-warn')}
    >
      {formatDuration(left)} left
    </time>
  );
}
