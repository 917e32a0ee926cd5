import clsx from 'clsx';
import { FileDiff, Sparkles, Text } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { useNow } from '@/lib/client/clock';
import { formatDuration } from '@/lib/client/duration';
import { locale, t } from '@/lib/client/words';
import type { ProposalStatus, ProposalSummary } from '@/lib/contract/views/learning';

const URGENT_MS = 12 * 3_600_000;

export const kinds = {
  edit: { label: t('learning.kind-edit'), icon: FileDiff },
  prose: { label: t('learning.prose'), icon: Text },
  soul: { label: t('learning.soul-entry'), icon: Sparkles },
};

export const statuses = {
  pending: { label: t('learning.pending'), tone: 'info' },
  stale: { label: t('learning.stale'), tone: 'warn' },
  approved: { label: t('learning.approved'), tone: 'ok' },
  rejected: { label: t('learning.rejected'), tone: 'danger' },
  expired: { label: t('learning.expired'), tone: 'neutral' },
} as const;

export const isOpen = (status: ProposalStatus) => status === 'pending' || status === 'stale';

export function StatusBadge({ proposal }: { proposal: ProposalSummary }) {
  const { label, tone } = statuses[proposal.status];
  return (
    <Badge tone={tone}>{proposal.decision?.applied === 'todo' ? t('learning.to-do') : label}</Badge>
  );
}

export function TimeLeft({ expiresAt }: { expiresAt: string | null }) {
  const now = useNow();
  if (expiresAt === null) return <span>{t('learning.expiry-unreadable')}</span>;
  const expiry = new Date(expiresAt);
  const left = expiry.getTime() - now;
  return (
    <time
      dateTime={expiresAt}
      title={t('learning.expires', { expiry: expiry.toLocaleString(locale) })}
      className={clsx('whitespace-nowrap', left < URGENT_MS && 'text-warn')}
    >
      {t('learning.left', { left: formatDuration(left) })}
    </time>
  );
}
