import { entriesOf, gitIn, type Checkout, type Git } from './checkout';
import { makeCommit } from './make-commit';

/** Where work left its target: `base`, or a later commit that it has since taken in. */
export async function forkPoint(git: Git, base: string, tip: string, target: string | undefined) {
  const fork = target && (await git.ask('merge-base', target, tip));
  return fork && (await git.holds(fork, base)) ? fork : base;
}

/**
 * Applies to `onto` what changed from `base` to `tip`, in no work tree. A file with a conflict holds
 * both sides between markers. It needs git 2.38.
 */
export async function mergeTrees(git: Git, base: string, tip: string, onto: string) {
  // Before 2.40, git takes no base but the one that it finds, so each side is given that parent.
  const sides = await Promise.all(
    [onto, tip].map((side) => makeCommit(git, `${side}^{tree}`, [base], side)),
  );
  const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ...sides];
  const [tree = '', ...conflicts] = entriesOf(await git.call(args, { answersWithOne: true }));
  return { tree, conflicts: conflicts.filter(Boolean) };
}

/** The files in which work has left the opening marker of a conflict. */
export async function filesWithMarkers(repository: string, base: string, tip: string) {
  const git = gitIn(repository);
  const marker = '^<<<<<<< ';
  const changed = await git.changedFiles('-G', marker, base, tip);
  if (changed.length === 0) return [];
  const found = await git.list('grep', '-lz', marker, tip, '--', ...changed).catch(() => []);
  return found.map((entry) => entry.slice(tip.length + 1));
}

/**
 * Where a branch conflicts with its target, merges the target in and leaves the markers in the
 * files. A worker can then resolve it by editing, with no git command. Gives the branch's tip.
 */
export async function takeInConflicts(
  checkout: Checkout,
  base: string,
  tip: string,
  target: string,
) {
  const git = gitIn(checkout);
  const fork = await forkPoint(git, base, tip, target);
  const { tree, conflicts } = await mergeTrees(git, fork, target, tip);
  if (conflicts.length === 0) return tip;
  // In English: it is a commit message.
  const commit = await makeCommit(git, tree, [tip, target], 'Merge, with conflicts to resolve\n');
  await git.run('merge', '--ff-only', '--no-autostash', '--no-verify-signatures', commit);
  return commit;
}
