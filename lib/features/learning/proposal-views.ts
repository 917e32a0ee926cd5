import { diffsOf } from '@/lib/access/changes';
import { mayEdit } from '@/lib/access/policy';
import { isUndone } from '@/lib/access/records/approvals';
import { openedProposal } from '@/lib/access/records/opened-proposal';
import {
  blockedReason,
  proposalStatuses,
  seenProposals,
  type SeenProposal,
} from '@/lib/access/records/seen-proposals';
import { seenQuotes, seenWording } from '@/lib/access/records/seen-quotes';
import { seenTrialSummary } from '@/lib/access/records/seen-trials';
import { findableWords } from '@/lib/access/redaction';
import { onPage, pageOf, uncountedPage, type ViewRequest } from '@/lib/access/view';
import { firstOf, sumOf } from '@/lib/base/lists';
import { localDay } from '@/lib/base/local-day';
import { iso, isoOrNull } from '@/lib/base/time';
import type { SqlValue } from '@/lib/brain/brain';
import { CONFIG_FILE } from '@/lib/brain/config';
import { isSwitchedOn } from '@/lib/brain/public-facts';
import { AMONG, withEach } from '@/lib/brain/selected-list';
import type { Translatable } from '@/lib/contract/message';
import type { Proposals, ProposalSummary, ProposalView } from '@/lib/contract/views/learning';
import { matcherOf } from '@/lib/features/search/matcher';
import { approvalOf } from './reopen';
import { SCRIBE, thresholdsOf } from './scribe';
import { soulView } from './souls';

function isOpen(status: string): boolean {
  return status === 'pending' || status === 'stale';
}

function summarize(proposal: SeenProposal): Translatable<ProposalSummary> {
  const { id, status, kind, by, target, decision } = proposal;
  return {
    id,
    status,
    revision: proposal.revision(),
    kind,
    pattern: proposal.correctedRule ?? proposal.title,
    by: by ?? null,
    file: target ?? decision?.file ?? null,
    createdAt: iso(proposal.createdAt),
    expiresAt: isoOrNull(proposal.expiresAt),
    canDecide: isOpen(status) && proposal.mayDecide(),
    decision: decision
      ? {
          by: decision.by ?? null,
          at: isoOrNull(decision.at),
          note: decision.note ?? null,
          applied: decision.applied ?? null,
        }
      : null,
  };
}

export function proposalsView(request: ViewRequest): Translatable<Proposals> {
  const { brain, viewer, query } = request;
  const [wanted, kind] = [query.get('status'), query.get('kind')];
  const { counts, undecided } = proposalStatuses(request);
  const isWanted = (status: string) =>
    [status, isOpen(status) ? 'open' : 'decided'].includes(wanted ?? '');
  const { needs, matches } = matcherOf(query.get('q') ?? '');
  const conditions: [string, ...SqlValue[]][] = [[withEach('words', needs)]];
  if (wanted) {
    const outcomes = Object.keys(counts).filter(isWanted);
    const ids = undecided.filter(({ status }) => isWanted(status)).map(({ fileId }) => fileId);
    // With an OR, SQLite sorts every match before it gives the first.
    // In English: this is SQL.
    if (ids.length === 0) conditions.push([`outcome ${AMONG}`, outcomes]);
    else conditions.push([`(outcome ${AMONG} OR id ${AMONG})`, outcomes, ids]);
  }
  if (kind) conditions.push(['kind = ?', kind]);
  const listed = seenProposals(request, {
    where: conditions.map(([sql]) => sql).join(' AND '),
    values: conditions.flatMap(([, ...values]) => values),
  });
  // The index holds words that are hidden from a fork, so only what shows may match.
  const isFound = ({ findableId, pattern, target, change }: SeenProposal) =>
    matches(findableWords(viewer, [findableId, pattern, target, change].join(' ')));
  const counted = Object.entries(counts).filter(([status]) => !wanted || isWanted(status));
  const whole = {
    ...pageOf(
      query,
      sumOf(counted, ([, count]) => count),
    ),
    exact: true,
  };
  const { items, page } =
    kind || needs.length > 0
      ? uncountedPage(query, (most) => firstOf(listed, most, isFound))
      : { items: onPage(listed, whole), page: whole };
  return {
    proposals: items.map(summarize),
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
  { id, revision }: Translatable<ProposalSummary>,
): Pick<Translatable<ProposalView>, 'effects' | 'problem'> {
  const result = rehearse({ type: 'proposal.decide', id, revision, decision: 'approve' });
  return result.ok
    ? { effects: result.effects ?? [], problem: null }
    : { effects: [], problem: result.message };
}

export function proposalView(request: ViewRequest): Translatable<ProposalView> {
  const { brain, viewer } = request;
  const { proposal, words, edit, fileId, diagnostics } = openedProposal(request, request.id);
  const latest = approvalOf(brain, fileId);
  const [approval, undone] = [brain.history().find(latest?.change.id ?? ''), isUndone(latest)];
  const { trigger, observed, change, evidence, target, soul } = proposal;
  const summary = summarize(proposal);
  const wordsOrNull = (text: string | undefined) => (text === undefined ? null : words(text));
  const blocked = (viewer.human && target && !soul && blockedReason(brain, viewer, target)) || null;
  const rehearsed =
    summary.canDecide && summary.status === 'pending' && summary.kind !== 'prose' && !blocked;
  return {
    ...summary,
    trigger: trigger ?? null,
    observed: wordsOrNull(observed),
    change: wordsOrNull(change),
    evidence: evidence.map((each) => ({ ...each, text: words(each.text) })),
    quotes: seenQuotes(request, fileId),
    wording: seenWording(request, fileId),
    ...edit,
    ...(approval && !undone && { diffs: diffsOf(request, approval) }),
    ...(rehearsed ? approvalOutcome(request, summary) : { effects: [], problem: null }),
    blocked,
    soul: soul
      ? {
          ...soul,
          date: localDay(proposal.createdAt),
          contradicts: wordsOrNull(soul.contradicts),
          core: soulView(request, soul.agent)?.core ?? null,
        }
      : null,
    trial: seenTrialSummary(request, fileId),
    historyChange: approval?.id ?? null,
    undone,
    diagnostics,
  };
}
