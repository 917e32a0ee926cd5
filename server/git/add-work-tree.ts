import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import path from 'node:path';
import { gitIn, type Checkout } from './checkout';
import { git, tryGit } from './git';
import { fillSubmodules } from './submodules';

const gitDirOf = async (folder: string) =>
  (await git(folder, ['rev-parse', '--absolute-git-dir'])).trim();

export const tipOf = (repository: string, branch: string) =>
  tryGit(repository, ['rev-parse', '--verify', `refs/heads/${branch}`]);

/** Git cannot have both `cosmos` and `cosmos/<name>`. A branch that exists keeps its name. */
export async function branchFor(repository: string, name: string): Promise<string> {
  const flat = `cosmos-${name}`;
  const tips = await Promise.all([flat, 'cosmos'].map((each) => tipOf(repository, each)));
  return tips.some(Boolean) ? flat : `cosmos/${name}`;
}

/** A work tree of an existing branch, as sparse and as unlocked as the owner's checkout. */
export async function addWorkTree(place: Omit<Checkout, 'gitDir'>): Promise<Checkout> {
  const { repository, folder, branch } = place;
  // Without a log of HEAD, a commit that the worker makes on no branch could not be found.
  const add = ['-c', 'core.logAllRefUpdates=true', 'worktree', 'add', '--no-checkout'];
  await git(repository, [...add, folder, branch]);
  const checkout = { ...place, gitDir: await gitDirOf(folder) };
  // git-crypt looks for its keys in the work tree's own git folder.
  const keys = path.join(await gitDirOf(repository), 'git-crypt');
  if (existsSync(keys))
    await cp(keys, path.join(checkout.gitDir, 'git-crypt'), { recursive: true, dereference: true });
  await gitIn(checkout).run('reset', '--hard');
  await fillSubmodules(folder, repository);
  return checkout;
}
