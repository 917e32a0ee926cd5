import { devNull } from 'node:os';
import { dirname } from 'node:path';
import { gitIn, type Git } from './checkout';

export interface LoggedCommit {
  id: string;
  at: number;
  author: string;
  subject: string;
  /** The ids of each file's blobs. Null where it did not exist, or is no plain file. */
  files: { path: string; before: string | null; after: string | null }[];
}

/**
 * Reading history looks at neither the index nor the work tree, so no filter or file monitor has a
 * cause to run. These turn off the rest of what a repository's settings could start.
 */
export function readingIn(folder: string, lines?: string[]): Git {
  const variables = {
    GIT_OPTIONAL_LOCKS: '0',
    // A partial clone fetches what it lacks, through ssh or a helper that its settings name.
    GIT_NO_LAZY_FETCH: '1',
    // Git before 2.39.4 does not know the variable above.
    GIT_ALLOW_PROTOCOL: 'none',
    // A damaged .git must not lead git to a repository further up.
    GIT_CEILING_DIRECTORIES: dirname(folder),
  };
  const input = lines?.map((line) => `${line}\n`).join('');
  return gitIn(folder, { variables, input, timeoutMs: 30_000 });
}

const LOG = [
  ...['--no-pager', 'log', '--stdin', '--no-walk=unsorted'],
  // Each of these would run a program: gpg.program, diff.external, a textconv driver.
  ...['--no-show-signature', '--no-ext-diff', '--no-textconv'],
  // Settings could change the output in these ways.
  ...['--no-renames', '--no-notes', '--no-color', '--no-abbrev', '--root', `-O${devNull}`],
  ...['--ignore-submodules=none', '--encoding=UTF-8'],
  ...['-z', '--format=%H%x00%at%x00%an%x00%s'],
];

/** The newest commits that lead to HEAD, without merges. None in a repository that has no commit yet. */
export async function listCommits(folder: string, most: number, since: number): Promise<string[]> {
  const options = ['--no-merges', `--max-count=${most}`, '--ignore-missing'];
  if (since > 0) options.push(`--max-age=${Math.floor(since / 1000)}`);
  return readingIn(folder).lines('rev-list', ...options, 'HEAD', '--');
}

export async function readCommits(
  folder: string,
  ids: string[],
  withFiles: boolean,
): Promise<LoggedCommit[]> {
  const args = withFiles ? [...LOG, '--raw'] : LOG;
  const fields = (await readingIn(folder, ids).call(args)).split('\0');
  const commits: LoggedCommit[] = [];
  let next = 0;
  const take = () => fields[next++] ?? '';
  const blob = (mode = '', id = '') => (/^:?100/.test(mode) ? id : null);
  while (next < fields.length) {
    const field = take().trim();
    if (field.startsWith(':')) {
      const [oldMode, newMode, before, after] = field.split(' ');
      const file = { path: take(), before: blob(oldMode, before), after: blob(newMode, after) };
      commits.at(-1)?.files.push(file);
    } else if (field) {
      const [seconds, author, subject] = [take(), take(), take()];
      commits.push({ id: field, at: Number(seconds) * 1000, author, subject, files: [] });
    }
  }
  return commits;
}

/** Each blob comes as a line `<id> blob <size>` and its bytes. One that is missing has only a line. */
function splitBlobs(output: Buffer): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  for (let start = 0, end; (end = output.indexOf('\n', start)) !== -1;) {
    const [id = '', , size] = output.toString('latin1', start, end).split(' ');
    start = end + 1;
    if (size === undefined) continue;
    const stop = start + Number(size);
    if (stop > output.length) break;
    blobs.set(id, output.subarray(start, stop));
    start = stop + 1;
  }
  return blobs;
}

/** As they are stored, with no filter applied. Those that cannot be read are left out. */
export async function readBlobs(folder: string, ids: string[]): Promise<Map<string, Buffer>> {
  const read = readingIn(folder, ids).call(['cat-file', '--batch'], { encoding: 'latin1' });
  return splitBlobs(Buffer.from(await read.catch(() => ''), 'latin1'));
}
