import type { BranchTip } from '@/lib/contract/work';
import { readingIn } from './read-log';

const COMMITS_SEARCHED = 200;
const PATCH = ['diff-tree', '-p', '--unified=0', '--no-textconv', '--no-ext-diff'];

/** Where work is merged, besides the branch that the owner has checked out. */
const MAIN_BRANCHES = ['main', 'master'];

/** The refs that a branch may be merged into, its own target first. */
export const targetRefs = (target: string | undefined) =>
  [...(target ? [target] : []), ...MAIN_BRANCHES].flatMap((name) =>
    ['refs/heads', 'refs/remotes/origin'].map((kind) => `${kind}/${name}`),
  );

/** How a run's branch stands in its repository now. Undefined when it is gone. */
export async function readBranch(
  repository: string,
  branch: string,
  base: string,
  landsOn?: string,
): Promise<BranchTip | undefined> {
  const git = readingIn(repository);
  const changed = (from: string, to: string) => git.changedFiles(from, to).catch(() => []);
  const filter = (input = '', ...args: string[]) => readingIn(repository, [input]).ask(...args);
  const patchIds = async (patches?: string): Promise<string[]> =>
    (await filter(patches, 'patch-id', '--stable'))?.match(/^\w+/gm) ?? [];

  const commit = await git.tipOf(branch);
  if (!commit) return undefined;
  if ((await git.idOf(`${commit}^{tree}`)) === (await git.idOf(`${base}^{tree}`)))
    return { commit, base, state: 'empty' };

  /** The target has the same files, or a commit that makes the same change, as after a squash. */
  const hasSameChange = async (target: string, fork: string) => {
    if (target === fork) return false;
    const differing = new Set(await changed(target, commit));
    if (!(await changed(fork, commit)).some((file) => differing.has(file))) return true;
    const range = `${fork}..${target}`;
    const since = await git.ask('rev-list', `--max-count=${COMMITS_SEARCHED}`, range);
    const [own = ''] = await patchIds(await git.ask(...PATCH, fork, commit));
    return (await patchIds(await filter(since, ...PATCH, '--stdin'))).includes(own);
  };

  const isCheckedOut = (await git.ask('symbolic-ref', 'HEAD')) === `refs/heads/${branch}`;
  // The owner may try a job's commit in their checkout, which is no merge into its target.
  const names = [...(isCheckedOut || landsOn ? [] : ['HEAD']), ...targetRefs(landsOn)];
  const targets = await Promise.all(names.map(git.idOf));
  const forks: string[] = [];
  for (const target of new Set(targets)) {
    const fork: string | undefined = target && (await git.ask('merge-base', target, commit));
    if (!target || !fork) continue;
    if (fork === commit || (await hasSameChange(target, fork))) {
      const name = names[targets.indexOf(target)]?.replace(/^refs\/\w+\//, '') ?? '';
      return { commit, base, state: 'merged', into: { branch: name, commit: target } };
    }
    forks.push(fork);
  }
  // After a rebase, the owner's newer commits are no part of the run's work.
  const [fork = base] = forks;
  const isNewer = fork !== base && (await git.ask('merge-base', base, fork)) === base;
  const hasRemote = !!(await git.ask('remote'));
  return { commit, base: isNewer ? fork : base, state: 'open', hasRemote };
}
