import { diffsOf } from '@/lib/access/changes';
import { diffFor } from '@/lib/access/diffs';
import { foldText } from '@/lib/access/folding';
import { shownData } from '@/lib/access/names';
import { mayEdit, mayRead } from '@/lib/access/policy';
import { onPage, pageOf, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { maskLike } from '@/lib/base/secrets/mask';
import { simplify } from '@/lib/base/text/spelling';
import { iso, isoOrNull, localDay } from '@/lib/base/text/time';
import { CONFIG_FILE, isSwitchedOn } from '@/lib/brain/config';
import type { Proposals, ProposalSummary, ProposalView } from '@/lib/contract/views/learning';
import { proposedText } from './decide';
import { proposalStatus, type Proposal } from './proposal';
import { SCRIBE, thresholdsOf } from './scribe';
import { soulView } from './souls';
import {
  approvalOf,
  blockedReason,
  mayDecide,
  revisionFor,
  visibleProposal,
  visibleProposals,
} from './visibility';

function kindOf({ soul, edit, target }: Proposal): ProposalSummary['kind'] {
  if (soul) return 'soul';
  return edit && target ? 'edit' : 'prose';
}

function isOpen(status: string): boolean {
  return status === 'pending' || status === 'stale';
}

function summarize(reader: Reader, proposal: Proposal): ProposalSummary {
  const { brain, viewer } = reader;
  const { id, pattern, by, target, decision } = proposal;
  const status = proposalStatus(brain, proposal);
  return {
    id,
    status,
    revision: revisionFor(brain, viewer, proposal),
    kind: kindOf(proposal),
    ...shownData(reader, { pattern, by: by ?? null, file: target ?? decision?.file ?? null }),
    createdAt: iso(proposal.createdAt),
    expiresAt: iso(proposal.expiresAt),
    canDecide: isOpen(status) && mayDecide(brain, viewer, proposal),
    decision: decision
      ? {
          by: decision.by ?? null,
          at: isoOrNull(decision.at),
          note: shownData(reader, decision.note ?? null),
          applied: decision.applied ?? null,
        }
      : null,
  };
}

export function proposalsView(request: ViewRequest): Proposals {
  const { brain, viewer, query } = request;
  const [wanted, kind, words] = [
    query.get('status'),
    query.get('kind'),
    simplify(query.get('q') ?? '').trim(),
  ];
  const counts = { pending: 0, stale: 0, approved: 0, rejected: 0, expired: 0 };
  const found = visibleProposals(brain, viewer).filter((proposal) => {
    const status = proposalStatus(brain, proposal);
    counts[status]++;
    if (wanted && wanted !== status && wanted !== (isOpen(status) ? 'open' : 'decided'))
      return false;
    if (kind && kind !== kindOf(proposal)) return false;
    return (
      !words ||
      simplify(
        shownData(request, `${proposal.pattern} ${proposal.target ?? ''} ${proposal.change ?? ''}`),
      ).includes(words)
    );
  });
  const page = pageOf(query, found.length);
  return {
    proposals: onPage(found, page).map((proposal) => summarize(request, proposal)),
    page,
    counts,
    scribe: {
      on: isSwitchedOn(brain, 'agent', SCRIBE),
      canSet: mayEdit(brain, viewer, `${CONFIG_FILE}.yml`),
      thresholds: thresholdsOf(brain),
    },
  };
}

/** What approving it as it is would do, by planning exactly that. */
function approvalOutcome(
  { rehearse }: ViewRequest,
  { id, revision }: ProposalSummary,
): Pick<ProposalView, 'effects' | 'problem'> {
  const result = rehearse({ type: 'proposal.decide', id, revision, decision: 'approve' });
  return result.ok
    ? { effects: result.effects ?? [], problem: null }
    : { effects: [], problem: result.message };
}

function editOf({ brain, viewer }: Reader, proposal: Proposal, summary: ProposalSummary) {
  const { target, edit, soul } = proposal;
  if (!target || soul || !mayRead(brain, viewer, target))
    return { diffs: [], content: null, canRebase: false };
  const current = brain.file(target)?.text;
  const text = isOpen(summary.status) ? proposedText(brain, proposal) : undefined;
  const [before, after] =
    text === undefined ? [edit?.base ?? current, edit?.content] : [current, text];
  const shown = (whole = '') => foldText(brain, viewer, target, whole).text;
  return {
    diffs: after === undefined ? [] : [diffFor(brain, viewer, target, before ?? null, after)],
    content: maskLike(shown(text ?? current), shown(current)),
    canRebase: summary.status === 'stale' && text !== undefined,
  };
}

export function proposalView(request: ViewRequest): ProposalView {
  const { brain, viewer, id } = request;
  const proposal = visibleProposal(brain, viewer, id);
  const { trigger, observed, change, evidence, target, soul } = proposal;
  const summary = summarize(request, proposal);
  const blocked = (viewer.human && target && !soul && blockedReason(brain, viewer, target)) || null;
  const approval = approvalOf(brain, proposal.id);
  const rehearsed =
    summary.canDecide && summary.status === 'pending' && summary.kind !== 'prose' && !blocked;
  return {
    ...summary,
    ...shownData(request, {
      trigger: trigger ?? null,
      observed: observed ?? null,
      change: change ?? null,
      evidence,
    }),
    ...editOf(request, proposal, summary),
    ...(approval && { diffs: diffsOf(brain, viewer, approval) }),
    ...(rehearsed ? approvalOutcome(request, summary) : { effects: [], problem: null }),
    blocked,
    soul: soul
      ? {
          ...soul,
          date: localDay(proposal.createdAt),
          contradicts: soul.contradicts ?? null,
          core: soulView(brain, viewer, soul.agent)?.core ?? null,
        }
      : null,
    historyChange: approval?.id ?? null,
    diagnostics: proposal.diagnostics,
  };
}
