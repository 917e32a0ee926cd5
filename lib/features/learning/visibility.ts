import { seesPath } from '@/lib/access/hidden-claims';
import { idNamesHidden } from '@/lib/access/names';
import { perViewer } from '@/lib/access/per-viewer';
import { accessTo, classOf, mayRead, notFound } from '@/lib/access/policy';
import { isHiddenAt, seesStepMemory } from '@/lib/access/records/hidden-steps';
import { hasHiddenStep } from '@/lib/access/records/seen-record';
import { shownData } from '@/lib/access/redaction';
import { seesSessions } from '@/lib/access/seen-sessions';
import type { Reader, Viewer, Viewpoint } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { deriveEach } from '@/lib/brain/derive';
import { normalizePath } from '@/lib/brain/paths';
import { ABSENT } from '@/lib/brain/plan';
import { foreignRecord } from '@/lib/brain/runs/foreign-record';
import { runById, starterOf } from '@/lib/brain/runs/runs';
import { unfiltered } from '@/lib/brain/unfiltered';
import { say, type Text } from '@/lib/contract/message';
import { approvalsOf, type Approval } from './approvals';
import {
  isMeasured,
  listedProposalsOf,
  listedStatus,
  proposalById,
  proposalStatus,
  undecidedOf,
  type ListedProposal,
  type Proposal,
} from './proposal';

type Citation = ListedProposal['evidence'][number];

function isFromOwnRuns(brain: Brain, viewer: Viewer, { evidence }: ListedProposal): boolean {
  return (
    evidence.length > 0 &&
    evidence.every(({ run }) => starterOf(unfiltered(brain), run ?? '') === viewer.id)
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
export function seesProposal(brain: Brain, viewer: Viewer, proposal: ListedProposal): boolean {
  const { target, soul, evidence, decision } = proposal;
  if (viewer.role === 'owner') return true;
  if (isMeasured(proposal.id) && !seesSessions(viewer)) return false;
  if ([target, decision?.file].some((path) => path && !seesPath({ brain, viewer }, path)))
    return false;
  if (evidence.some((each) => withholds({ brain, viewer })(each))) return false;
  if (viewer.role === 'agent') return true;
  if (soul) return false;
  return !!target || viewer.ownBrain || isFromOwnRuns(brain, viewer, proposal);
}

/** An id is made of the pattern's first words, which may name a hidden agent. */
function shownIdOf({ brain, viewer }: Viewpoint, { id, createdAt }: ListedProposal): string {
  return idNamesHidden(brain, viewer, id) ? `proposal-${createdAt.toString(36)}` : id;
}

/** A proposal without its file and its edit, which hold hidden lines, and with hidden names replaced. */
export type SeenProposal = ReturnType<typeof seenProposal>;

export function seenProposal(reader: Reader, proposal: Proposal) {
  const brain = unfiltered(reader.brain);
  const { by, trigger, pattern, observed, change, target, evidence, decision, soul, kind } =
    proposal;
  return {
    id: shownIdOf(reader, proposal),
    kind,
    status: proposalStatus(brain, proposal),
    revision: revisionFor(brain, reader.viewer, proposal),
    decidable: mayDecide(brain, reader.viewer, proposal),
    createdAt: proposal.createdAt,
    expiresAt: proposal.expiresAt,
    target,
    soul,
    ...shownData(reader, { by, trigger, pattern, observed, change, evidence, decision }),
  };
}

/** The owner decides any; a fork, those of its own runs and those whose target it may edit. */
export function mayDecide(brain: Brain, viewer: Viewer, proposal: Proposal): boolean {
  if (!viewer.human || viewer.principal.readOnly) return false;
  if (viewer.role === 'owner' || viewer.ownBrain || isFromOwnRuns(brain, viewer, proposal))
    return true;
  return !!proposal.target && accessTo(brain, viewer, proposal.target) === 'edit';
}

function seenAmong(reader: Reader, proposals: Iterable<Proposal>): SeenProposal[] {
  return [...proposals]
    .filter((proposal) => seesProposal(unfiltered(reader.brain), reader.viewer, proposal))
    .map((proposal) => seenProposal(reader, proposal));
}

/** The proposals that the viewer sees, newest first. `openListed` gives the rest of those that are shown. */
export function seenProposals(reader: Reader) {
  const brain = unfiltered(reader.brain);
  return listedProposalsOf(brain)
    .filter((listed) => seesProposal(brain, reader.viewer, listed))
    .map((listed) => ({
      id: shownIdOf(reader, listed),
      kind: listed.kind,
      status: listedStatus(brain, listed),
      target: listed.target,
      pattern: shownData(reader, listed.pattern),
      change: shownData(reader, listed.change),
      decidedAt: listed.decision && (listed.decision.at ?? 0),
      fileId: listed.id,
    }));
}

/** Each is judged again as its file has it now. */
export function openListed(reader: Reader, listed: { fileId: string }[]): SeenProposal[] {
  const brain = unfiltered(reader.brain);
  return seenAmong(
    reader,
    listed.flatMap(({ fileId }) => proposalById(brain, fileId) ?? []),
  );
}

export function visibleProposal(brain: Brain, viewer: Viewer, id: string): Proposal {
  const isCalled = (each: ListedProposal) =>
    each.alias === id || shownIdOf({ brain, viewer }, each) === id;
  const proposal =
    proposalById(brain, id) ??
    proposalById(brain, listedProposalsOf(brain).find(isCalled)?.id ?? '');
  if (!proposal || !seesProposal(brain, viewer, proposal)) throw notFound('proposal');
  return proposal;
}

/** Covers the proposal and its target, so that an approval is of exactly what was on the screen. */
export function revisionFor(
  brain: Brain,
  viewer: Viewer,
  { source, target, soul }: Proposal,
): string {
  const seen =
    target && !soul && mayRead(brain, viewer, target) ? brain.file(target)?.revision : undefined;
  return `${source.revision}.${seen ?? ABSENT}`;
}

const NEVER_APPLIED: Record<string, Text> = {
  kernel: say('learning.touches-kernel-file-kernel'),
  protocol: say('learning.touches-agents-protocol-which'),
};

/** Why the viewer's approval could not write this file. An approval has only the approver's rights. */
export function blockedReason(brain: Brain, viewer: Viewer, target: string): Text | undefined {
  if (accessTo(brain, viewer, target) === 'edit') return undefined;
  const path = brain.resolve(normalizePath(target) ?? '');
  const known =
    path && accessTo(brain, viewer, target) !== 'none' && NEVER_APPLIED[classOf(brain, path)];
  return known || say('learning.touches-file-you-cannot');
}

/** Those that await a decision. */
export function awaitedProposals(reader: Reader): SeenProposal[] {
  const { brain } = reader;
  return seenAmong(
    reader,
    undecidedOf(unfiltered(brain)).filter(({ expiresAt }) => !brain.isPast(expiresAt)),
  );
}

/** A proposal's latest. */
export function approvalOf(brain: Brain, id: string): Approval | undefined {
  return approvalsOf(brain).byProposal.get(id)?.at(-1);
}
