import type { Chore, ChoreOutcome } from '@/lib/contract/proof';
import { tipOf } from '@/server/git/add-work-tree';
import { gitIn } from '@/server/git/checkout';
import { fastForward, mergeOnto, mergeWork, type Merged } from '@/server/git/landing';
import { makeCommit } from '@/server/git/make-commit';
import { nameOf, type WorkTrees } from '../place/work-trees';
import { checkCommit } from './checks';

/** How often the target may move during a check before the person is told. */
const MOST_TRIES = 3;

/** Holds a commit from before its target moves until the engine has recorded that. */
const pendingRef = ({ run, seq }: Chore) => `refs/cosmos/${nameOf(run)}-${seq}`;

export async function forgetPending(chore: Chore): Promise<void> {
  await gitIn({ folder: chore.repository }).ask('update-ref', '-d', pendingRef(chore));
}

type Vet = (commit: string, merged: Merged) => Promise<ChoreOutcome>;

/** Adds one commit to the target. After a crash it finds the one that it had added, and adds no other. */
async function addOnce(
  chore: Chore,
  merge: () => ReturnType<typeof mergeOnto>,
  vet?: Vet,
): Promise<ChoreOutcome & { added?: string }> {
  const { repository, target = '', message = '' } = chore;
  const git = gitIn({ folder: repository });
  const earlier = await git.ask('rev-parse', '--verify', pendingRef(chore));
  if (earlier && (await git.holds(`refs/heads/${target}`, earlier))) return { added: earlier };
  for (let tries = 1; ; tries++) {
    const merged = await merge();
    if ('obstacle' in merged) return merged;
    const commit = await makeCommit(git, merged.tree, [merged.parent], `${message}\n`);
    const vetted = await vet?.(commit, merged);
    if (vetted?.obstacle) return vetted;
    await git.run('update-ref', pendingRef(chore), commit);
    try {
      await fastForward(repository, target, commit);
      return { ...vetted, added: commit };
    } catch (error) {
      // The owner may have committed or saved a file meanwhile, which the next merge finds.
      if (tries === MOST_TRIES) throw error;
    }
  }
}

export async function land(chore: Chore, trees: WorkTrees, abort: AbortSignal) {
  const { repository, rules, branch, base, target = '', commit = '', force } = chore;
  const git = gitIn({ folder: repository });
  const merge = async () =>
    (await tipOf(repository, branch)) === commit
      ? mergeWork({ repository, target, base, commit }, force)
      : { obstacle: { kind: 'stale' as const, files: [] } };
  const vet: Vet = async (made, { isNew }) => {
    if (!isNew || force || !rules.check) return {};
    const order = { repository, rules, commit: made, abort };
    const check = { ...(await checkCommit(trees.prepared, order, rules.check)), merged: true };
    return check.passed ? { check } : { check, obstacle: { kind: 'check', files: [] } };
  };
  const { added, ...outcome } = await addOnce(chore, merge, vet);
  if (!added) return outcome;
  // Git refuses to delete a branch that the owner has checked out, which then stays.
  if ((await tipOf(repository, branch)) === commit) await git.ask('branch', '-D', branch);
  return { ...outcome, landed: { branch: target, commit: added } };
}

/** Takes a landing back with a new commit. */
export async function revert(chore: Chore): Promise<ChoreOutcome> {
  const { repository, target = '', commit = '' } = chore;
  const before = await gitIn({ folder: repository }).run('rev-parse', `${commit}^`);
  const merge = () => mergeOnto({ repository, target, base: commit, commit: before });
  const { added, ...outcome } = await addOnce(chore, merge);
  return { ...outcome, reverted: added };
}
