import { existsSync } from 'node:fs';
import { cp, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { gitIn, type Checkout } from './checkout';
import { fillSubmodules } from './submodules';

const gitDirOf = (folder: string) => gitIn(folder).run('rev-parse', '--absolute-git-dir');

/** Git cannot have both `cosmos` and `cosmos/<name>`. A branch that exists keeps its name. */
export async function branchFor(repository: string, name: string): Promise<string> {
  const flat = `cosmos-${name}`;
  const tips = await Promise.all([flat, 'cosmos'].map(gitIn(repository).tipOf));
  return tips.some(Boolean) ? flat : `cosmos/${name}`;
}

/** Git's side of a new work tree, with no files yet. */
async function addEmpty(place: Omit<Checkout, 'gitDir'>): Promise<Checkout> {
  const { repository, folder, branch } = place;
  // Without a log of HEAD, a commit that the worker makes on no branch could not be found.
  const add = ['-c', 'core.logAllRefUpdates=true', 'worktree', 'add', '--no-checkout'];
  await gitIn(repository).run(...add, folder, branch);
  const checkout = { ...place, gitDir: await gitDirOf(folder) };
  // git-crypt looks for its keys in the work tree's own git folder.
  const keys = path.join(await gitDirOf(repository), 'git-crypt');
  if (existsSync(keys))
    await cp(keys, path.join(checkout.gitDir, 'git-crypt'), { recursive: true, dereference: true });
  return checkout;
}

/** A work tree of an existing branch or of a commit, as sparse and as unlocked as the owner's checkout. */
export async function addWorkTree(place: Omit<Checkout, 'gitDir'>): Promise<Checkout> {
  const checkout = await addEmpty(place);
  await gitIn(checkout).run('reset', '--hard');
  await fillSubmodules(place.folder, place.repository);
  return checkout;
}

/** Leaves a work tree's files as a plain folder, of which the repository knows nothing. */
export async function unregister({ folder, gitDir }: Checkout): Promise<void> {
  await cp(path.join(gitDir, 'index'), `${folder}.index`);
  await rm(path.join(folder, '.git'));
  await rm(gitDir, { recursive: true });
}

/** Undoes `unregister`. Git adds a work tree only where there is no file, so they step aside. */
export async function register(repository: string, folder: string, commit: string) {
  const aside = `${folder}.aside`;
  await rename(folder, aside);
  const checkout = await addEmpty({ repository, folder, branch: commit });
  await rename(path.join(folder, '.git'), path.join(aside, '.git'));
  await rmdir(folder);
  await rename(aside, folder);
  await cp(`${folder}.index`, path.join(checkout.gitDir, 'index'));
  await rm(`${folder}.index`);
  return checkout;
}

/** "git worktree move" refuses one that has submodules. */
export async function moveWorkTree({ folder, gitDir }: Checkout, to: string): Promise<void> {
  await rename(folder, to);
  await writeFile(path.join(gitDir, 'gitdir'), `${path.join(to, '.git')}\n`);
}

/** "git worktree prune" would also forget the owner's work trees on a disk that is unplugged. */
export async function eraseWorkTree(repository: string, folder: string): Promise<void> {
  for (const each of [folder, `${folder}.index`])
    await rm(each, { recursive: true, force: true, maxRetries: 5 });
  await gitIn(repository).ask('worktree', 'remove', '--force', '--force', folder);
}
