import { git, tryGit } from './git';

export interface Checkout {
  folder: string;
  /** Named outright, since a worker can remove or rewrite the folder's `.git` file. */
  gitDir: string;
  branch: string;
}

const COSMOS = {
  GIT_AUTHOR_NAME: 'Cosmos',
  GIT_AUTHOR_EMAIL: 'cosmos@localhost',
  GIT_COMMITTER_NAME: 'Cosmos',
  GIT_COMMITTER_EMAIL: 'cosmos@localhost',
};

/**
 * Puts all that the folder holds on the branch, and returns the branch's last commit. "git commit"
 * would add to whatever branch the worker has switched to, which may be one of the owner's.
 */
export async function commitWork({ folder, gitDir, branch }: Checkout, message: string) {
  const here = ['--git-dir', gitDir, '--work-tree', folder];
  const run = async (...args: string[]) => (await git(folder, [...here, ...args])).trim();
  const ask = (...args: string[]) => tryGit(folder, [...here, ...args]);
  const holds = async (commit: string, ancestor: string) =>
    commit === ancestor ||
    (await ask('merge-base', '--is-ancestor', ancestor, commit)) !== undefined;

  const ref = `refs/heads/${branch}`;
  const [tip, head] = await Promise.all(
    [ref, 'HEAD'].map((name) => ask('rev-parse', '--verify', name)),
  );
  const parent = head ?? tip;
  await run('add', '--all');
  const tree = await run('write-tree');
  let commit = parent;
  if (!commit || tree !== (await run('rev-parse', `${commit}^{tree}`))) {
    const identity = await Promise.all([ask('config', 'user.name'), ask('config', 'user.email')]);
    const args = ['commit-tree', '--no-gpg-sign', ...(parent ? ['-p', parent] : []), tree];
    const variables = identity.every(Boolean) ? undefined : COSMOS;
    commit = (await git(folder, [...here, ...args], { variables, input: message })).trim();
  }
  if (!tip || (await holds(commit, tip))) {
    if (commit !== tip) await run('update-ref', ref, commit, tip ?? '');
    await run('symbolic-ref', 'HEAD', ref);
    return commit;
  }

  // The worker went to a commit that lacks some of the branch. On the branch, its files would undo that.
  const isOnNoBranch = !(await run('for-each-ref', '--count=1', '--contains', commit));
  const aside = `${branch}-aside-${commit.slice(0, 7)}`;
  if (isOnNoBranch) await run('update-ref', `refs/heads/${aside}`, commit);
  await run('read-tree', '--reset', '-u', tip);
  await run('symbolic-ref', 'HEAD', ref);
  if (isOnNoBranch)
    throw new Error(`The worker left the run's branch. Its work is kept on ${aside}.`);
  return tip;
}
