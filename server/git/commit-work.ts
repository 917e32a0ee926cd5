import { lstatSync } from 'node:fs';
import path from 'node:path';
import { isSecretFile } from '@/lib/base/secrets/secret-files';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { CommittedWork } from '@/lib/contract/work';
import { attempt } from '@/server/system/faults';
import { entriesOf, gitIn, zeroEnded, type Checkout, type Git } from './checkout';
import { CommitFilter } from './commit-filter';
import { makeCommit } from './make-commit';
import { staysOffBranch } from './provided';
import { findStrayWork } from './stray-work';

/** The branch's tip, and the time in seconds, when the work that is not yet committed began. */
export interface Start {
  commit: string;
  at: number;
}

export interface Committed extends CommittedWork {
  /** The folder's files went to this branch, since on the run's they would undo earlier work. */
  aside?: string;
}

// In English: it is a commit message.
const STASHED = 'Keep what the worker stashed\n';

async function commitTree(git: Git, tree: string, parent: string, message: string) {
  if (tree === (await git.run('rev-parse', `${parent}^{tree}`))) return parent;
  return makeCommit(git, tree, [parent], message);
}

/** As "git add --all", which stops at an inner repository or outside a sparse checkout. */
async function stage(git: Git, checkout: Checkout, filter: CommitFilter): Promise<string> {
  const { folder } = checkout;
  const update = async (flags: string[], files: string[], encoding?: 'latin1') =>
    files.length > 0 &&
    git.call(['update-index', ...flags, '-z', '--stdin'], {
      input: Buffer.from(zeroEnded(files), encoding),
    });
  const tracked = await git.list('ls-files', '-vz');
  const marked = (tag: RegExp) =>
    tracked.filter((entry) => tag.test(entry)).map((entry) => entry.slice(2));
  // Git does not look at a file that has one of these marks.
  await update(['--no-assume-unchanged'], marked(/^[a-z]/));
  const isThere = (file: string) => attempt(() => lstatSync(path.join(folder, file)));
  await update(['--no-skip-worktree'], marked(/^s/i).filter(isThere));
  await git.run('-c', 'core.sparseCheckout=false', 'add', '--update');

  const added: string[] = [];
  // As bytes, since a file's name need not be valid UTF-8.
  const others = ['ls-files', '-z', '--others', '--exclude-standard'];
  for (const bytes of entriesOf(await git.call(others, { encoding: 'latin1' }))) {
    const file = Buffer.from(bytes, 'latin1').toString();
    if (staysOffBranch(checkout, file)) continue;
    if (file.endsWith('/')) filter.leftOut.set(file.slice(0, -1), 'repository');
    else if (isSecretFile(file)) filter.leftOut.set(file, 'secret');
    else added.push(bytes);
  }
  await update(['--add', '--remove', '--replace'], added, 'latin1');
  return git.run('write-tree');
}

/** The owner's commits pass as they are: their checkout's, and older branches that the worker merged. */
async function filterFor(checkout: Checkout, start: Start): Promise<CommitFilter> {
  const owners = await gitIn(checkout.repository).idOf('HEAD');
  const list = ['for-each-ref', '--merged=HEAD', `--no-merged=${start.commit}`];
  const merged = await gitIn(checkout)
    .lines(...list, '--format=%(objectname) %(committerdate:unix)', 'refs/heads', 'refs/remotes')
    .catch(() => []);
  const older = merged.flatMap((line) => {
    const [commit = '', at] = line.split(' ');
    return Number(at) < start.at ? commit : [];
  });
  return new CommitFilter(checkout, [start.commit, ...(owners ? [owners] : []), ...older]);
}

/** The name of a branch that holds the commit, which is made if there is none. */
async function keepOnBranch({ branch }: Checkout, git: Git, commit: string): Promise<string> {
  const format = '--format=%(refname:lstrip=2)';
  const holders = await git.lines('for-each-ref', format, '--contains', commit, 'refs/heads');
  if (holders[0]) return holders.includes(branch) ? branch : holders[0];
  const aside = `${branch}-aside-${commit.slice(0, 7)}`;
  await git.run('update-ref', `refs/heads/${aside}`, commit);
  return aside;
}

/** The commits and stashes made in the folder, each fit to go on a branch. */
async function strayCommits(git: Git, checkout: Checkout, start: Start, filter: CommitFilter) {
  const { commits, stashes } = await findStrayWork(git, checkout.branch, start.at);
  for (const { parent, trees } of stashes)
    commits.push(await commitTree(git, await filter.combine(trees), parent, STASHED));
  const filtered: string[] = [];
  for (const commit of commits) filtered.push(await filter.commit(commit));
  return filtered;
}

/** Before a folder goes: puts on a branch the commits that were made in it and that none holds. */
export async function keepStrayCommits(checkout: Checkout): Promise<void> {
  const git = gitIn(checkout);
  const { commits } = await findStrayWork(git, checkout.branch, Infinity);
  for (const commit of commits) await keepOnBranch(checkout, git, commit);
}

/**
 * Puts what the folder holds on the branch, and on other branches what the worker left elsewhere.
 * "git commit" would add to whatever branch the worker has switched to, which may be the owner's.
 */
export async function commitWork(
  checkout: Checkout,
  start: Start,
  message: string,
): Promise<Committed> {
  const { folder, branch } = checkout;
  if (!lstatSync(folder).isDirectory())
    throw new Refusal('invalid', say('git.not-a-folder', { folder }));
  const git = gitIn(checkout);
  const filter = await filterFor(checkout, start);
  const ref = `refs/heads/${branch}`;
  const [found, head] = await Promise.all([ref, 'HEAD'].map(git.idOf));

  const staged = await stage(git, checkout, filter);
  const strays = await strayCommits(git, checkout, start, filter);
  const tip = await filter.commit(found ?? start.commit);
  const parent = head ? await filter.commit(head) : tip;
  const tree = await filter.tree(staged);
  const made = await commitTree(git, tree, parent, message);
  const isOnBranch = await git.holds(made, tip);
  const commit = isOnBranch ? made : tip;
  if (commit !== found) await git.run('update-ref', ref, commit, found ?? '');

  // The worker may also have reset the branch, and so dropped the work of an earlier step.
  const holders = new Set<string>();
  const madeIsOn = isOnBranch ? branch : await keepOnBranch(checkout, git, made);
  if (made !== head) holders.add(madeIsOn);
  for (const stray of [...strays, start.commit])
    if (stray !== commit) holders.add(await keepOnBranch(checkout, git, stray));
  holders.delete(branch);

  if (tree !== staged) await git.run('read-tree', '--reset', tree);
  if (isOnBranch) await git.run('symbolic-ref', 'HEAD', ref);
  else {
    await git.run('update-ref', '--no-deref', 'HEAD', made);
    await returnToBranch(checkout);
  }
  // What the log tells of is on branches now, and must not be taken for the next attempt's.
  await git.ask('reflog', 'expire', '--expire=all', 'HEAD');
  return {
    commit,
    leftOut: [...filter.leftOut].map(([file, reason]) => ({ path: file, reason })),
    otherBranches: [...holders],
    aside: madeIsOn.startsWith(`${branch}-aside-`) ? madeIsOn : undefined,
  };
}

/** It fails rather than overwrite a file that no commit holds. */
export async function returnToBranch(checkout: Checkout): Promise<void> {
  await gitIn(checkout).run('checkout', '--no-overwrite-ignore', checkout.branch, '--');
}
