import clsx from 'clsx';
import { FlaskConical } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { cardClass } from '@/components/ui/card';
import { lazyDialog } from '@/components/ui/lazy';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { ProposalView } from '@/lib/contract/views/learning';
import { TrialBadges, trialTotals } from './verdict';

const TrialDialog = lazyDialog(() => import('./trial-dialog'));

/** A proposal's trial in a line, or the offer of one. `?trial=` opens it. */
export function ProposalTrial({ proposal }: { proposal: ProposalView }) {
  const { id, trial, diffs, soul, status, canDecide, blocked } = proposal;
  const [open, setOpen] = useQueryParam('trial');
  const isHost = useView('overview').data?.liveSessions;
  const canTry =
    isHost && canDecide && diffs.length > 0 && !soul && status === 'pending' && !blocked;
  if (!trial && !canTry) return null;
  return (
    <section
      aria-label={t('trial-page.trial')}
      className={clsx(cardClass, 'flex flex-wrap items-center gap-2 px-4 py-2.5')}
    >
      {trial && <TrialBadges trial={trial} />}
      <p className="min-w-48 flex-1 text-muted">
        {trial ? trial.verdict && trialTotals(trial) : t('trial-page.offer')}{' '}
        {trial?.isStale && t('trial-page.stale')}
      </p>
      <Button icon={FlaskConical} onClick={() => setOpen('1')}>
        {trial ? t('trial-page.open') : t('trial-page.try-it-first')}
      </Button>
      {open && <TrialDialog proposal={id} title={proposal.pattern} onClose={() => setOpen(null)} />}
    </section>
  );
}
