import { existsSync, lstatSync } from 'node:fs';
import path from 'node:path';
import type { Obstacle } from '@/lib/contract/proof';
import { attempt } from '@/server/system/faults';
import { gitIn } from './checkout';
import { filesWithMarkers, forkPoint, mergeTrees } from './merge';

const FILES_NAMED = 50;
// In English: git prints it.
const FOLDER_LINE = 'worktree ';

export interface Landing {
  repository: string;
  target: string;
  /** What changed from `base` to `commit` is applied to the target. */
  base: string;
  commit: string;
}

/** The tree that the target would get, on top of `parent`. */
export interface Merged {
  parent: string;
  tree: string;
  /** It is not the tree that was checked, since the target has moved. */
  isNew: boolean;
}

const obstacle = (kind: Obstacle['kind'], files: string[] = []) => ({
  obstacle: { kind, files: files.slice(0, FILES_NAMED) },
});

/** The owner's checkout, or another work tree of theirs, if one is on the branch. */
async function folderOn(repository: string, branch: string): Promise<string | undefined> {
  const lines = await gitIn(repository).list('worktree', 'list', '--porcelain', '-z');
  const at = lines.indexOf(`branch refs/heads/${branch}`);
  const named = lines.slice(0, Math.max(0, at)).findLast((line) => line.startsWith(FOLDER_LINE));
  const folder = named?.slice(FOLDER_LINE.length);
  return folder && existsSync(folder) ? folder : undefined;
}

/** The uncommitted work, ignored files included, that going from `parent` to `tree` would touch. */
async function filesInTheWay(folder: string, parent: string, tree: string): Promise<string[]> {
  const git = gitIn(folder);
  const status = ['--no-optional-locks', 'status', '--porcelain', '-z', '-uno', '--no-renames'];
  const dirty = new Set((await git.list(...status)).map((entry) => entry.slice(3)));
  const changes = await git.changes(parent, tree);
  const isThere = (file: string) =>
    attempt(() => !lstatSync(path.join(folder, file)).isDirectory());
  return changes.flatMap(({ path: file, modes: [before] }) =>
    dirty.has(file) || (!before && isThere(file)) ? file : [],
  );
}

/** Works out what the target would become, or what stands in the way. No branch or file changes. */
export async function mergeOnto(landing: Landing): Promise<Merged | { obstacle: Obstacle }> {
  const { repository, target, base, commit } = landing;
  const git = gitIn(repository);
  const parent = (await git.tipOf(target)) ?? base;
  const { tree, conflicts } = await mergeTrees(git, base, commit, parent);
  if (conflicts.length > 0) return obstacle('conflict', conflicts);
  const [before, own] = await git.lines('rev-parse', `${parent}^{tree}`, `${commit}^{tree}`);
  if (tree === before) return obstacle('empty');
  const folder = await folderOn(repository, target);
  const inTheWay = folder ? await filesInTheWay(folder, parent, tree) : [];
  if (inTheWay.length > 0) return obstacle('in_the_way', inTheWay);
  return { parent, tree, isNew: tree !== own };
}

/** As `mergeOnto`, for a job's branch, which may have taken its target in since it began. */
export async function mergeWork(landing: Landing, force = false) {
  const { repository, target, commit } = landing;
  const git = gitIn(repository);
  const base = await forkPoint(git, landing.base, commit, await git.tipOf(target));
  const marked = force ? [] : await filesWithMarkers(repository, base, commit);
  return marked.length > 0 ? obstacle('markers', marked) : mergeOnto({ ...landing, base });
}

/** Moves a branch forward, with its checkout. Git refuses if that would lose a commit or a file. */
export async function fastForward(repository: string, branch: string, commit: string) {
  const folder = await folderOn(repository, branch);
  const careful = ['--no-autostash', '--no-overwrite-ignore', '--no-verify-signatures'];
  if (folder) {
    // The owner's options for this branch, such as --squash, are for their own merges.
    const plain = ['-c', `branch.${branch}.mergeOptions=`];
    // If Cosmos is killed, a git that prints anything dies with the files half changed.
    const silent = { variables: { GIT_PROGRESS_DELAY: '86400' } };
    const merge = ['merge', '--ff-only', '--quiet', ...careful, commit];
    await gitIn(folder).call([...plain, ...merge], silent);
  } else {
    // Unlike update-ref, it refuses a branch that is being rebased.
    const quiet = ['--quiet', '--no-write-fetch-head', '--no-tags', '--no-recurse-submodules'];
    await gitIn(repository).run('fetch', ...quiet, '.', `${commit}:refs/heads/${branch}`);
  }
}
