import { AppLink } from '@/components/ui/app-link';
import { buttonClass } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import { t } from '@/lib/client/words';
import type { ProposalView } from '@/lib/contract/views/learning';
import { isOpen, statuses } from './status';

const results = {
  edit: t('learning.edit-applied-proposed'),
  modified: t('learning.modified-edit-applied'),
  todo: t('learning.accepted-do-no-edit'),
  soul: t('learning.entry-added-soul-journal'),
};

function resultOf({ status, kind, decision, undone }: ProposalView): string | undefined {
  if (undone) return t('learning.approval-undone-nothing-applied');
  if (status !== 'approved') return t('learning.nothing-was-applied');
  if (kind === 'prose' && decision?.applied === 'modified') return t('learning.had-no-edit-own');
  return decision?.applied ? results[decision.applied] : undefined;
}

/** What became of a proposal, or what stands between it and a plain approval. */
export function Standing({ proposal }: { proposal: ProposalView }) {
  const { status, blocked, problem, soul, file, canRebase } = proposal;
  if (!isOpen(status)) return <Verdict proposal={proposal} />;
  if (blocked) {
    return (
      <Notice tone="warn" title={t('learning.cosmos-cannot-apply-proposal')}>
        {blocked}
      </Notice>
    );
  }
  if (!proposal.canDecide) return <Notice>{t('learning.you-can-read-proposal')}</Notice>;
  if (status === 'stale') {
    return (
      <Notice tone="warn" title={t('learning.changed-since-proposed', { file })}>
        {canRebase ? t('learning.two-changes-do-not') : t('learning.edit-no-longer-fits')}
      </Notice>
    );
  }
  if (soul?.contradicts) {
    return (
      <Notice tone="warn" title={t('learning.entry-cannot-approved')}>
        <p>
          {t('learning.agent-says-contradicts', {
            contradicts: soul.contradicts,
          })}
        </p>
      </Notice>
    );
  }
  if (problem) {
    return (
      <Notice tone="warn" title={t('learning.cannot-approved')}>
        {problem}
      </Notice>
    );
  }
  if (proposal.kind !== 'prose')
    return proposal.undone && <Notice>{t('learning.approval-undone-awaits-decision')}</Notice>;
  return (
    <Notice title={t('learning.proposal-prose-alone')}>
      {t('learning.there-nothing-apply-yet')}
    </Notice>
  );
}

function Verdict({ proposal }: { proposal: ProposalView }) {
  const { status, decision, historyChange, expiresAt, undone } = proposal;
  return (
    <Notice
      tone={status === 'approved' && !undone ? 'ok' : 'info'}
      title={
        <>
          {statuses[status].label} {decision?.by && `${t('learning.by', { by: decision.by })} `}
          <RelativeTime time={status === 'expired' ? expiresAt : (decision?.at ?? null)} />
        </>
      }
      action={
        historyChange && (
          <AppLink
            href={`/history?change=${encodeURIComponent(historyChange)}`}
            className={buttonClass({ size: 'sm' })}
          >
            {t('learning.see-the-change')}
          </AppLink>
        )
      }
    >
      <p className="empty:hidden">{resultOf(proposal)}</p>
      {decision?.note && (
        <p className="whitespace-pre-wrap">{t('learning.quoted-note', { note: decision.note })}</p>
      )}
    </Notice>
  );
}
