import type { BranchTip } from '@/lib/contract/work';
import { entriesOf } from './checkout';
import { readNow } from './read-log';

const COMMITS_SEARCHED = 200;
const PATCH = ['diff-tree', '-p', '--unified=0', '--no-textconv', '--no-ext-diff'];

/** Where work is merged, besides the branch that the owner has checked out. */
export const MAIN_BRANCHES = ['refs/heads/main', 'refs/heads/master'];

/** How a run's branch stands in its repository now. Undefined when it is gone. */
export function readBranch(
  repository: string,
  branch: string,
  base: string,
): BranchTip | undefined {
  const ask = (...args: string[]) => readNow(repository, args)?.trim();
  const commitOf = (name: string) => ask('rev-parse', '--verify', name);
  const changed = (from: string, to: string) =>
    entriesOf(readNow(repository, ['diff-tree', '-r', '-z', '--name-only', from, to]) ?? '');
  const patchIds = (patches = '') =>
    (readNow(repository, ['patch-id', '--stable'], [patches]) ?? '').match(/^\w+/gm) ?? [];

  const commit = commitOf(`refs/heads/${branch}`);
  if (!commit) return undefined;
  if (commitOf(`${commit}^{tree}`) === commitOf(`${base}^{tree}`))
    return { commit, base, state: 'empty' };

  /** The target has the same files, or a commit that makes the same change, as after a squash. */
  const hasSameChange = (target: string, fork: string) => {
    if (target === fork) return false;
    const differing = new Set(changed(target, commit));
    if (!changed(fork, commit).some((file) => differing.has(file))) return true;
    const since = ask('rev-list', `--max-count=${COMMITS_SEARCHED}`, `${fork}..${target}`) ?? '';
    const [own] = patchIds(ask(...PATCH, fork, commit));
    return patchIds(readNow(repository, [...PATCH, '--stdin'], [since])).some((id) => id === own);
  };

  const isCheckedOut = ask('symbolic-ref', 'HEAD') === `refs/heads/${branch}`;
  const names = isCheckedOut ? MAIN_BRANCHES : ['HEAD', ...MAIN_BRANCHES];
  const forks: string[] = [];
  for (const target of new Set(names.flatMap((name) => commitOf(name) ?? []))) {
    const fork = ask('merge-base', target, commit);
    if (!fork) continue;
    if (fork === commit || hasSameChange(target, fork)) return { commit, base, state: 'merged' };
    forks.push(fork);
  }
  // After a rebase, the owner's newer commits are no part of the run's work.
  const [fork = base] = forks;
  const isNewer = fork !== base && ask('merge-base', base, fork) === base;
  return { commit, base: isNewer ? fork : base, state: 'open' };
}
