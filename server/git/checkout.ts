import { git, type GitOptions } from './git';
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

/** Git, in one work tree. Without `gitDir` it is the owner's repository, which git finds itself. */
export function gitIn({ folder, gitDir }: { folder: string; gitDir?: string }) {
  const named = gitDir ? ['--git-dir', gitDir, '--work-tree', folder] : [];
  const here = ['--literal-pathspecs', ...named];
  const call = (args: string[], options?: GitOptions) => git(folder, [...here, ...args], options);
  const run = async (...args: string[]) => (await call(args)).trim();
  const ask = (...args: string[]) => run(...args).catch(() => undefined);
  return {
    call,
    run,
    /** For a question that git answers by failing. */
    ask,
    list: async (...args: string[]) => entriesOf(await call(args)),
    lines: async (...args: string[]) => (await run(...args)).split('\n').filter(Boolean),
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
