import { AppLink } from '@/components/ui/app-link';
import { buttonClass } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import type { ProposalView } from '@/lib/contract/views/learning';
import { isOpen, statuses } from './status';

const results = {
  edit: 'The edit was applied as proposed.',
  modified: 'A modified edit was applied.',
  todo: 'It was accepted as a to-do. No edit was applied.',
  soul: 'The entry was added to the soul journal.',
};

function resultOf({ status, kind, decision, undone }: ProposalView): string | undefined {
  if (undone) return 'Its approval was undone, so nothing of it is applied.';
  if (status !== 'approved') return 'Nothing was applied.';
  if (kind === 'prose' && decision?.applied === 'modified')
    return 'It had no edit of its own. The one written for it was applied.';
  return decision?.applied ? results[decision.applied] : undefined;
}

/** What became of a proposal, or what stands between it and a plain approval. */
export function Standing({ proposal }: { proposal: ProposalView }) {
  const { status, blocked, problem, soul, file, canRebase } = proposal;
  if (!isOpen(status)) return <Verdict proposal={proposal} />;
  if (blocked) {
    return (
      <Notice tone="warn" title="Cosmos cannot apply this proposal">
        {blocked}
      </Notice>
    );
  }
  if (!proposal.canDecide) return <Notice>You can read this proposal, but not decide it.</Notice>;
  if (status === 'stale') {
    return (
      <Notice tone="warn" title={`${file} has changed since this was proposed`}>
        {canRebase
          ? 'The two changes do not clash. Rebase carries the edit over to the present text, for you to approve.'
          : 'The edit no longer fits. Modify opens the present text, so that you can make it there.'}
      </Notice>
    );
  }
  if (soul?.contradicts) {
    return (
      <Notice tone="warn" title="This entry cannot be approved as it is">
        <p>Its agent says that it contradicts: {soul.contradicts}</p>
      </Notice>
    );
  }
  if (problem) {
    return (
      <Notice tone="warn" title="It cannot be approved as it is">
        {problem}
      </Notice>
    );
  }
  if (proposal.kind !== 'prose')
    return (
      proposal.undone && <Notice>Its approval was undone, so it awaits a decision again.</Notice>
    );
  return (
    <Notice title="This proposal is prose alone">
      There is nothing to apply yet. Give it its edit with Modify, or accept it as a to-do.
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
          {statuses[status].label} {decision?.by && `by ${decision.by} `}
          <RelativeTime time={status === 'expired' ? expiresAt : (decision?.at ?? null)} />
        </>
      }
      action={
        historyChange && (
          <AppLink
            href={`/history?change=${encodeURIComponent(historyChange)}`}
            className={buttonClass({ size: 'sm' })}
          >
            See the change
          </AppLink>
        )
      }
    >
      <p className="empty:hidden">{resultOf(proposal)}</p>
      {decision?.note && <p className="whitespace-pre-wrap">“{decision.note}”</p>}
    </Notice>
  );
}
