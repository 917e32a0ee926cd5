import type { Git } from './checkout';

// All in English: git writes its logs in no other language.

/** The entries of a log that move HEAD and make no commit. */
const MOVE = /^(checkout|reset):|^$/;

interface StrayWork {
  /** Newest first. A commit that an amend or a rebase has replaced is not among them. */
  commits: string[];
  /** `trees` holds the tracked files, then the untracked ones. */
  stashes: { parent: string; trees: string[] }[];
}

/** What was made in a work tree and then left: its HEAD's log goes with it, and names them. */
export async function findStrayWork(git: Git, branch: string, since: number): Promise<StrayWork> {
  async function logOf(ref: string, format: string) {
    const args = ['log', '--walk-reflogs', '--no-show-signature', `--format=${format}`, ref, '--'];
    const lines = await git.lines(...args).catch(() => []);
    return lines.map((line) => line.split('\0'));
  }
  const moves = await logOf('HEAD', '%H%x00%gs');
  const commits = moves.flatMap(([commit = '', what = ''], index) =>
    !MOVE.test(what) && MOVE.test(moves[index - 1]?.[1] ?? '') ? commit : [],
  );

  // All work trees share one list of stashes, and each says which branch it was made on.
  const visited = moves.flatMap(
    ([, what = '']) => /^checkout: moving from (\S+) to (\S+)/.exec(what)?.slice(1) ?? [],
  );
  const stashed = await logOf('refs/stash', '%H%x00%P%x00%ct%x00%gs');
  const stashes = stashed.flatMap(([stash = '', parents = '', at, what = '']) => {
    const [parent = '', , untracked] = parents.split(' ');
    const on = /^(?:WIP on|On) ([^:]+):/.exec(what)?.[1] ?? '';
    const isFromHere =
      on === '(no branch)'
        ? moves.some(([commit]) => commit === parent)
        : [branch, ...visited].includes(on);
    const trees = untracked ? [stash, untracked] : [stash];
    return isFromHere && Number(at) >= since ? { parent, trees } : [];
  });
  return { commits, stashes };
}
