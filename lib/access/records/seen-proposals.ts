import { computed } from '@preact/signals-core';
import { memoize } from '@/lib/base/memoize';
import type { Brain } from '@/lib/brain/brain';
import { deriveEach } from '@/lib/brain/derive';
import { normalizePath } from '@/lib/brain/paths';
import { ABSENT } from '@/lib/brain/plan';
import { isFromCorrections } from '@/lib/brain/proposals/corrected-rule';
import {
  isMeasured,
  proposalStatus,
  type Proposal,
  type ProposalOutline,
} from '@/lib/brain/proposals/proposal';
import {
  outlineInRow,
  proposalById,
  proposalsWhere,
  undecidedOf,
  type ProposalReach,
} from '@/lib/brain/proposals/proposal-kind';
import { targetOfProposal } from '@/lib/brain/proposals/proposed-edits';
import { ruleIdOf } from '@/lib/brain/rules/rules';
import { foreignRecord } from '@/lib/brain/runs/foreign-record';
import { runById } from '@/lib/brain/runs/runs';
import { AMONG, selectedList, type Selection } from '@/lib/brain/selected-list';
import { say, type Text } from '@/lib/contract/message';
import { messageBehind } from '@/lib/contract/stored-messages';
import type { ProposalStatus } from '@/lib/contract/views/learning';
import { seesPath } from '../hidden-claims';
import { keptWords } from '../kept-words';
import { idNamesHidden } from '../names';
import { perViewer } from '../per-viewer';
import { accessTo, classOf, mayRead, notFound } from '../policy';
import { shownData } from '../redaction';
import { seesSessions, type Reader, type Viewer, type Viewpoint } from '../viewer';
import { wholeOf } from '../whole';
import { isHiddenAt, seesStepMemory } from './hidden-steps';
import { hasHiddenStep } from './seen-record';

type Citation = ProposalReach['evidence'][number];

function isFromOwnRuns(brain: Brain, viewer: Viewer, { evidence }: ProposalReach): boolean {
  return (
    evidence.length > 0 &&
    evidence.every(({ run }) => runById(wholeOf(brain), run ?? '')?.by === viewer.id)
  );
}

/** Evidence whose run is gone cannot be judged, so it counts as hidden. */
function isHiddenEvidence(
  { brain, viewer }: Viewpoint,
  { path, run: id, step }: Citation,
): boolean {
  if (path && !seesPath({ brain, viewer }, path)) return true;
  if (id === undefined) return false;
  const [run, record] = [runById(brain, id), foreignRecord(brain, id)];
  if (run) return isHiddenAt({ brain, viewer }, run, step);
  return !record || hasHiddenStep({ brain, viewer }, record);
}

/** The scribe quotes a task's memory, which an agent has only for its own tasks. */
function quotesOthersTask({ brain, viewer }: Viewpoint, { run: id, step }: Citation): boolean {
  const run = id === undefined ? undefined : runById(brain, id);
  const state = run?.steps[step ?? -1];
  return !!run && !!state && !seesStepMemory({ brain, viewer }, run)(state);
}

/** Kept for each piece of evidence, since judging one reads the log of its run. */
const withholds = perViewer((whole) =>
  deriveEach((citation: Citation) =>
    (whole.viewer.role === 'agent' ? quotesOthersTask : isHiddenEvidence)(whole, citation),
  ),
);

/** The one decision of whether a proposal shows. One that does not is absent. */
export function seesProposal(brain: Brain, viewer: Viewer, proposal: ProposalReach): boolean {
  const { target, soul, evidence, decision } = proposal;
  if (viewer.role === 'owner') return true;
  // A rule is proposed from what was said in sessions, and its removal from their counts.
  const restsOnSessions = isMeasured(proposal.id) || proposal.rule || proposal.removesRule;
  if (restsOnSessions && !seesSessions(viewer)) return false;
  if ([target, decision?.file].some((path) => path && !seesPath({ brain, viewer }, path)))
    return false;
  if (evidence.some((each) => withholds({ brain, viewer })(each))) return false;
  if (viewer.role === 'agent') return true;
  if (soul) return false;
  return !!target || viewer.ownBrain || isFromOwnRuns(brain, viewer, proposal);
}

/** An id is made of the pattern's first words, which may name a hidden agent. */
function shownIdOf(
  { brain, viewer }: Viewpoint,
  { id, createdAt }: Pick<Proposal, 'id' | 'createdAt'>,
): string {
  return idNamesHidden(brain, viewer, id) ? `proposal-${createdAt.toString(36)}` : id;
}

/** What a list shows of a proposal, with hidden names replaced. */
export type SeenProposal = ReturnType<typeof seenProposal>;

export function seenProposal(reader: Reader, proposal: ProposalOutline) {
  const brain = wholeOf(reader.brain);
  const { kind, createdAt, expiresAt, soul, by, pattern, change, decision } = proposal;
  const shown = shownData(reader, { by, pattern, change, decision });
  const id = shownIdOf(reader, proposal);
  return {
    ...{ id, kind, createdAt, expiresAt, soul, ...shown },
    /** A stand-in is not searched: the index holds the id behind it. */
    findableId: id === proposal.id ? id : '',
    /** The pattern, in the viewer's language if Cosmos wrote it. */
    title: wordsOf(proposal, shown.pattern),
    status: proposalStatus(brain, proposal),
    target: targetOfProposal(brain, proposal),
    /** For the host's screen only: it is made of their words, and must not be written to the brain. */
    correctedRule:
      isFromCorrections(proposal.id) && proposal.rule
        ? keptWords(brain, proposal.rule.text)
        : undefined,
    // These two read other files, and a search passes over most proposals without them.
    revision: () => revisionFor(brain, reader.viewer, proposal),
    mayDecide: () => mayDecide(brain, reader.viewer, proposal),
  };
}

/** The owner decides any; a fork, those of its own runs and those whose target it may edit. */
export function mayDecide(brain: Brain, viewer: Viewer, proposal: ProposalOutline): boolean {
  if (!viewer.human || viewer.principal.readOnly) return false;
  if (viewer.role === 'owner' || viewer.ownBrain || isFromOwnRuns(brain, viewer, proposal))
    return true;
  return !!proposal.target && accessTo(brain, viewer, proposal.target) === 'edit';
}

/** Evidence is parsed once, so that its verdict is kept. */
const parseReach = memoize((json) => JSON.parse(json) as ProposalReach);

/** The values of `reach` that must be judged for the viewer. */
const reachesFor = perViewer(({ brain, viewer }) =>
  computed(() => {
    const sql = 'SELECT DISTINCT reach FROM proposal_counts WHERE count > 0';
    const rows = viewer.role === 'owner' ? [] : brain.select<{ reach: string }>('proposals', sql);
    return rows.map(({ reach }) => reach);
  }),
);

/** Adds to a condition that the viewer sees the proposal. */
function shownAmong(reader: Reader, { where = 'true', values = [] }: Partial<Selection>) {
  const brain = wholeOf(reader.brain);
  const hidden = reachesFor(reader).value.filter(
    (reach) => !seesProposal(brain, reader.viewer, parseReach(reach)),
  );
  if (hidden.length === 0) return { where, values };
  const shown = `reach NOT ${AMONG} AND ${where}`;
  return { where: shown, values: [hidden, ...values] };
}

/** The proposals that the viewer sees, newest first. */
export function seenProposals(reader: Reader, selection: Partial<Selection> = {}) {
  const brain = wholeOf(reader.brain);
  const { order = 'createdAt DESC, id' } = selection;
  const seen = { table: 'proposals', columns: 'outline', ...shownAmong(reader, selection), order };
  return selectedList(brain, seen, (row: { outline: string }) =>
    seenProposal(reader, outlineInRow(brain, row)),
  );
}

/** How many of the viewer's proposals have each status, and the status of each that is not decided. */
export function proposalStatuses(reader: Reader) {
  const brain = wholeOf(reader.brain);
  const counts = { pending: 0, stale: 0, approved: 0, rejected: 0, expired: 0 };
  // In English: this is SQL.
  const { where, values } = shownAmong(reader, { where: "outcome != ''" });
  const sql = `SELECT outcome, sum(count) AS count FROM proposal_counts WHERE ${where} GROUP BY outcome`;
  for (const row of brain.select<{ outcome: ProposalStatus; count: number }>(
    'proposals',
    sql,
    ...values,
  ))
    counts[row.outcome] = row.count;
  const undecided = undecidedOf(brain)
    .filter((proposal) => seesProposal(brain, reader.viewer, proposal))
    .map((proposal) => ({ fileId: proposal.id, status: proposalStatus(brain, proposal) }));
  for (const { status } of undecided) counts[status]++;
  return { counts, undecided };
}

export function visibleProposal(brain: Brain, viewer: Viewer, id: string): Proposal {
  const createdAt = parseInt(/^proposal-(\w+)$/.exec(id)?.[1] ?? '', 36) || null;
  const isCalled = (each: Proposal) =>
    each.alias === id || shownIdOf({ brain, viewer }, each) === id;
  const proposal =
    proposalById(brain, id) ??
    proposalsWhere(brain, 'alias = ? OR createdAt = ? ORDER BY createdAt DESC', id, createdAt).find(
      isCalled,
    );
  if (!proposal || !seesProposal(brain, viewer, proposal)) throw notFound('proposal');
  return proposal;
}

/** Covers the proposal and its target, so that an approval is of exactly what was on the screen. */
export function revisionFor(
  brain: Brain,
  viewer: Viewer,
  { id, fileRevision, target, soul, rule }: ProposalOutline,
): string {
  // Such a rule is not in the file, and changes when a session is forgotten.
  if (isFromCorrections(id)) return `${fileRevision}.${ruleIdOf(id, JSON.stringify(rule))}`;
  const seen =
    target && !soul && mayRead(brain, viewer, target) ? brain.file(target)?.revision : undefined;
  return `${fileRevision}.${seen ?? ABSENT}`;
}

const NEVER_APPLIED: Record<string, Text> = {
  kernel: say('learning.blocked-kernel'),
  protocol: say('learning.blocked-protocol'),
};

/** Why the viewer's approval could not write this file. An approval has only the approver's rights. */
export function blockedReason(brain: Brain, viewer: Viewer, target: string): Text | undefined {
  if (accessTo(brain, viewer, target) === 'edit') return undefined;
  const path = brain.resolve(normalizePath(target) ?? '');
  const known =
    path && accessTo(brain, viewer, target) !== 'none' && NEVER_APPLIED[classOf(brain, path)];
  return known || say('learning.blocked-unwritable');
}

/** Those that await the viewer's decision. */
export function awaitedProposals(reader: Reader): SeenProposal[] {
  const { brain, viewer } = reader;
  return undecidedOf(wholeOf(brain))
    .filter((each) => !brain.isPast(each.expiresAt) && seesProposal(wholeOf(brain), viewer, each))
    .map((each) => seenProposal(reader, each))
    .filter((each) => each.mayDecide());
}

/**
 * A text of a proposal as a message, if Cosmos wrote it. Rules and masks work on the English, so
 * this comes last: a text that they changed matches no message, and stays as they left it.
 */
export function wordsOf({ messages }: ProposalOutline, english: string): Text {
  return messageBehind(english, Object.values(messages));
}

export function proposalWords(brain: Brain, id: string, english: string): Text {
  const proposal = proposalById(wholeOf(brain), id);
  return proposal ? wordsOf(proposal, english) : english;
}
