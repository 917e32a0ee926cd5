import { ButtonLink } from '@/components/ui/app-link';
import { authorName } from '@/components/ui/author';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import { changeHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import type { ProposalView } from '@/lib/contract/views/learning';
import { isOpen, statuses } from './status';

const results = {
  edit: t('learning.outcome-applied'),
  modified: t('learning.outcome-modified'),
  todo: t('learning.outcome-todo'),
  soul: t('learning.outcome-soul-entry'),
};

function resultOf({ status, kind, decision, undone }: ProposalView): string | undefined {
  if (undone) return t('learning.outcome-undone');
  if (status !== 'approved') return t('learning.nothing-was-applied');
  if (kind === 'prose' && decision?.applied === 'modified')
    return t('learning.outcome-written-edit');
  return decision?.applied ? results[decision.applied] : undefined;
}

/** What became of a proposal, or what stands between it and a plain approval. */
export function Standing({ proposal }: { proposal: ProposalView }) {
  const { status, blocked, problem, soul, file, canRebase } = proposal;
  if (!isOpen(status)) return <Verdict proposal={proposal} />;
  if (blocked) {
    return (
      <Notice tone="warn" title={t('learning.apply-blocked-title')}>
        {blocked}
      </Notice>
    );
  }
  if (!proposal.canDecide) return <Notice>{t('learning.decide-read-only')}</Notice>;
  if (status === 'stale') {
    return (
      <Notice tone="warn" title={t('learning.stale-title', { file })}>
        {canRebase ? t('learning.rebase-hint') : t('learning.stale-conflict-hint')}
      </Notice>
    );
  }
  if (soul?.contradicts) {
    return (
      <Notice tone="warn" title={t('learning.entry-blocked-title')}>
        <p>{t('learning.declared-contradiction', { contradicts: soul.contradicts })}</p>
      </Notice>
    );
  }
  if (problem) {
    return (
      <Notice tone="warn" title={t('learning.approval-blocked-title')}>
        {problem}
      </Notice>
    );
  }
  if (proposal.kind !== 'prose')
    return proposal.undone && <Notice>{t('learning.outcome-undone-pending')}</Notice>;
  return <Notice title={t('learning.prose-only-title')}>{t('learning.prose-only-hint')}</Notice>;
}

function Verdict({ proposal }: { proposal: ProposalView }) {
  const { status, decision, historyChange, expiresAt, undone } = proposal;
  return (
    <Notice
      tone={status === 'approved' && !undone ? 'ok' : 'info'}
      title={
        <>
          {statuses[status].label}{' '}
          {decision?.by && `${t('learning.by', { by: authorName(decision.by) })} `}
          <RelativeTime time={status === 'expired' ? expiresAt : (decision?.at ?? null)} />
        </>
      }
      action={
        historyChange && (
          <ButtonLink href={changeHref(historyChange)} size="sm">
            {t('learning.see-the-change')}
          </ButtonLink>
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
