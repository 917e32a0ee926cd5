import { runGit, type GitOptions } from './git';
import type { Provided } from './provided';

export interface Checkout {
  /** The owner's checkout, which shares its objects and branches. */
  repository: string;
  folder: string;
  /** Named outright, since a worker can remove or rewrite the folder's `.git` file. */
  gitDir: string;
  branch: string;
  provided?: Provided;
}

export const LINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

/** The entries of an output that `-z` has ended with a zero each. */
export const entriesOf = (output: string) => output.split('\0').slice(0, -1);

export const zeroEnded = (entries: string[]) => entries.map((entry) => `${entry}\0`).join('');

/** Git, in a work tree of Cosmos's, or in a folder where git finds the repository itself. */
export function gitIn(place: string | Pick<Checkout, 'folder' | 'gitDir'>, always?: GitOptions) {
  const [folder, ...named] =
    typeof place === 'string'
      ? [place]
      : [place.folder, '--git-dir', place.gitDir, '--work-tree', place.folder];
  const call = async (args: string[], options?: GitOptions) =>
    (await runGit(folder, ['--literal-pathspecs', ...named, ...args], { ...always, ...options }))
      .output;
  const run = async (...args: string[]) => (await call(args)).trim();
  const ask = (...args: string[]) => run(...args).catch(() => undefined);
  const list = async (...args: string[]) => entriesOf(await call(args));
  const idOf = (name: string) => ask('rev-parse', '--verify', name);
  return {
    call,
    run,
    /** For a question that git answers by failing. */
    ask,
    list,
    idOf,
    tipOf: async (branch?: string) => (branch ? idOf(`refs/heads/${branch}`) : undefined),
    lines: async (...args: string[]) => (await run(...args)).split('\n').filter(Boolean),
    changes: async (from: string, to: string) =>
      takeTreeChanges(await list('diff-tree', '-r', '-z', from, to)),
    changedFiles: (...args: string[]) => list('diff-tree', '-r', '-z', '--name-only', ...args),
    holds: async (commit: string, ancestor: string) =>
      commit === ancestor ||
      (await ask('merge-base', '--is-ancestor', ancestor, commit)) !== undefined,
  };
}

export type Git = ReturnType<typeof gitIn>;

export interface TreeChange {
  path: string;
  /** Where it was before a rename. */
  from?: string;
  /** Before and after. Null where the file does not exist. */
  modes: [string | null, string | null];
  ids: [string | null, string | null];
}

/** Takes the records of `diff-tree --raw -z` off the front of its entries. */
export function takeTreeChanges(entries: string[]): TreeChange[] {
  const orNull = (field = '0') => (/^0+$/.test(field) ? null : field);
  const changes: TreeChange[] = [];
  let next = 0;
  while (entries[next]?.startsWith(':')) {
    const [oldMode, newMode, oldId, newId, status] = (entries[next++] ?? '').slice(1).split(' ');
    const from = status?.startsWith('R') ? entries[next++] : undefined;
    changes.push({
      path: entries[next++] ?? '',
      from,
      modes: [orNull(oldMode), orNull(newMode)],
      ids: [orNull(oldId), orNull(newId)],
    });
  }
  entries.splice(0, next);
  return changes;
}
