import { accessTo, classOf, mayRead, notFound } from '@/lib/access/policy';
import type { Reader, Viewer } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import type { ChangeRecord } from '@/lib/brain/change';
import { normalizePath } from '@/lib/brain/paths';
import { ABSENT } from '@/lib/brain/plan';
import { runsOf } from '@/lib/features/workflows/runs';
import { isLockedAt } from '@/lib/features/workflows/visibility';
import { proposalsOf, undecidedOf, type Proposal } from './proposal';

function isFromOwnRuns(brain: Brain, viewer: Viewer, { evidence }: Proposal): boolean {
  return (
    evidence.length > 0 &&
    evidence.every(({ run }) => runsOf(brain).byId.get(run ?? '')?.by === viewer.id)
  );
}

export function seesProposal(brain: Brain, viewer: Viewer, proposal: Proposal): boolean {
  const { target, soul, evidence } = proposal;
  if (viewer.role === 'owner') return true;
  if (target && !mayRead(brain, viewer, target)) return false;
  if (viewer.role === 'agent') return true;
  const hiddenEvidence = evidence.some(({ path, run: id, step }) => {
    const run = runsOf(brain).byId.get(id ?? '');
    return (
      (path && !mayRead(brain, viewer, path)) || (run && isLockedAt({ brain, viewer }, run, step))
    );
  });
  return (
    !soul &&
    !hiddenEvidence &&
    (!!target || viewer.ownBrain || isFromOwnRuns(brain, viewer, proposal))
  );
}

/** The owner decides any; a fork, those of its own runs and those whose target it may edit. */
export function mayDecide(brain: Brain, viewer: Viewer, proposal: Proposal): boolean {
  if (!viewer.human || viewer.principal.readOnly) return false;
  if (viewer.role === 'owner' || viewer.ownBrain || isFromOwnRuns(brain, viewer, proposal))
    return true;
  return !!proposal.target && accessTo(brain, viewer, proposal.target) === 'edit';
}

export function visibleProposals(brain: Brain, viewer: Viewer): Proposal[] {
  return [...proposalsOf(brain).values()].filter((proposal) =>
    seesProposal(brain, viewer, proposal),
  );
}

export function visibleProposal(brain: Brain, viewer: Viewer, id: string): Proposal {
  const all = proposalsOf(brain);
  const proposal = all.get(id) ?? [...all.values()].find(({ alias }) => alias === id);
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

const NEVER_APPLIED: Record<string, string> = {
  kernel:
    'It touches a kernel file. The kernel changes only by a deliberate commit, never from Cosmos.',
  protocol:
    "It touches an agent's protocol, which Cosmos never changes. Edit the file in the brain's repository.",
};

/** Why the viewer's approval could not write this file. An approval has only the approver's rights. */
export function blockedReason(brain: Brain, viewer: Viewer, target: string): string | undefined {
  if (accessTo(brain, viewer, target) === 'edit') return undefined;
  const path = brain.resolve(normalizePath(target) ?? '');
  const known =
    path && accessTo(brain, viewer, target) !== 'none' && NEVER_APPLIED[classOf(brain, path)];
  return known || 'It touches a file that you cannot write from Cosmos.';
}

/** Those that await the viewer's decision. */
export function awaitedProposals({ brain, viewer }: Reader): Proposal[] {
  return undecidedOf(brain).filter(
    (proposal) => !brain.isPast(proposal.expiresAt) && seesProposal(brain, viewer, proposal),
  );
}

export function approvalOf(brain: Brain, id: string): ChangeRecord | undefined {
  const isItsFile = (path: string) =>
    path === `proposals/${id}.yml` || path === `proposals/${id}.yaml`;
  return brain
    .history()
    .changes.findLast(({ action, logs }) => action === 'proposal.decide' && logs.some(isItsFile));
}
