import { setTimeout as sleep } from 'node:timers/promises';
import type { Chore, ChoreOutcome } from '@/lib/contract/proof';
import { gitIn } from '@/server/git/checkout';
import { fastForward, mergeOnto, mergeWork, type Merged } from '@/server/git/landing';
import { makeCommit } from '@/server/git/make-commit';
import type { WorkTrees } from '../place/work-trees';
import { checkCommit } from './checks';
import { PendingMoves } from './pending-moves';

/** How often the target may move during a check before the person is told. */
const MOST_TRIES = 3;

/** Long enough for another git, such as an editor's, to let go of the checkout. */
const RETRY_MS = 500;

type Vet = (commit: string, merged: Merged) => Promise<ChoreOutcome>;

/** Adds one commit to the target. After a crash it finds the one that it had added, and adds no other. */
async function addOnce(
  chore: Chore,
  trees: WorkTrees,
  merge: () => ReturnType<typeof mergeOnto>,
  vet?: Vet,
): Promise<ChoreOutcome & { added?: string }> {
  const { repository, target = '', message = '' } = chore;
  const git = gitIn(repository);
  const moves = new PendingMoves(trees, chore);
  // A git that outlived Cosmos may move the target at any time, so this is asked before giving up too.
  async function made() {
    for (const { commit, check } of moves.read())
      if (await git.holds(`refs/heads/${target}`, commit)) return { check, added: commit };
    return undefined;
  }
  for (let tries = 1; ; tries++) {
    const earlier = await made();
    if (earlier) return earlier;
    const merged = await merge();
    if ('obstacle' in merged) return (await made()) ?? merged;
    const commit = await makeCommit(git, merged.tree, [merged.parent], `${message}\n`);
    const vetted = await vet?.(commit, merged);
    if (vetted?.obstacle) return (await made()) ?? vetted;
    moves.add({ commit, check: vetted?.check });
    try {
      await fastForward(repository, target, commit);
      return { ...vetted, added: commit };
    } catch (error) {
      // The owner may have committed or saved a file meanwhile, which the next merge finds.
      await sleep(RETRY_MS);
      if (tries === MOST_TRIES && !(await made())) throw error;
    }
  }
}

export async function land(chore: Chore, trees: WorkTrees, abort: AbortSignal) {
  const { repository, rules, branch, base, target = '', commit = '', force } = chore;
  const git = gitIn(repository);
  const merge = async () =>
    (await git.tipOf(branch)) === commit
      ? mergeWork({ repository, target, base, commit }, force)
      : { obstacle: { kind: 'stale' as const, files: [] } };
  const vet: Vet = async (made, { isNew }) => {
    if (!isNew || force || !rules.check) return {};
    const order = { repository, rules, commit: made, abort };
    const check = { ...(await checkCommit(trees.prepared, order, rules.check)), merged: true };
    return check.passed ? { check } : { check, obstacle: { kind: 'check', files: [] } };
  };
  const { added, ...outcome } = await addOnce(chore, trees, merge, vet);
  if (!added) return outcome;
  // Git refuses to delete a branch that the owner has checked out, which then stays.
  if ((await git.tipOf(branch)) === commit) await git.ask('branch', '-D', branch);
  return { ...outcome, landed: { branch: target, commit: added } };
}

/** Takes a landing back with a new commit. */
export async function revert(chore: Chore, trees: WorkTrees): Promise<ChoreOutcome> {
  const { repository, target = '', commit = '' } = chore;
  const before = await gitIn(repository).run('rev-parse', `${commit}^`);
  const merge = () => mergeOnto({ repository, target, base: commit, commit: before });
  const { added, ...outcome } = await addOnce(chore, trees, merge);
  return { ...outcome, reverted: added };
}
