import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { cp, lstat, readlink, realpath } from 'node:fs/promises';
import path from 'node:path';
import ignore from 'ignore';
import { gitIn } from '@/server/git/checkout';
import { isDependencyFolder } from '@/server/git/remade';
import { attempt } from '@/server/system/faults';
import { entriesIn, textAt } from '@/server/system/read-file';

const INCLUDE_FILE = '.worktreeinclude';
const LARGEST_SCANNED = 256 * 1024;
/** A shorter value, such as a port, is masked only where its name speaks of a secret. */
const SHORTEST_SECRET = 12;
const SECRET_NAME = /key|secret|token|pass|pwd|auth|credential|salt|dsn/i;
const ASSIGNMENT = /([\w.-]+)["']?[ \t]*[=:][ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|(\S+))/g;

export function copiesFiles(repository: string, patterns: string[]): boolean {
  return patterns.length > 0 || existsSync(path.join(repository, INCLUDE_FILE));
}

/**
 * The untracked files and folders of a checkout that a work tree gets: those that the host's patterns
 * match, and those that `.worktreeinclude` matches and git ignores.
 */
export async function filesToCopy(repository: string, patterns: string[]): Promise<string[]> {
  if (!copiesFiles(repository, patterns)) return [];
  const git = gitIn(repository);
  const included = textAt(repository, INCLUDE_FILE) ?? '';
  const [own, both] = [ignore().add(patterns), ignore().add(included).add(patterns)];
  const others = ['ls-files', '-z', '--others', '--directory', '--exclude-standard'];
  // A bare repository has no files.
  const list = (...more: string[]) => git.list(...others, ...more).catch(() => []);

  function matching(entry: string, rules: typeof own): string[] {
    if (rules.ignores(entry)) return [entry.replace(/\/$/, '')];
    const folder = path.join(repository, entry);
    if (!entry.endsWith('/') || isDependencyFolder(path.basename(entry))) return [];
    if (existsSync(path.join(folder, '.git'))) return [];
    return entriesIn(folder).flatMap((each) =>
      matching(`${entry}${each.name}${each.isDirectory() ? '/' : ''}`, rules),
    );
  }
  const [untracked, ignored] = await Promise.all([list(), list('--ignored')]);
  const found = [
    ...untracked.flatMap((entry) => matching(entry, own)),
    ...ignored.flatMap((entry) => matching(entry, both)),
  ];
  return [...new Set(found)].filter((entry) => existsSync(path.join(repository, entry))).sort();
}

/** Changes when one of them does. Of a folder, only its own listing counts. */
export function stampOfFiles(repository: string, entries: string[]): string[] {
  return entries.map((entry) => {
    const stats = attempt(() => statSync(path.join(repository, entry)));
    return `${entry}:${stats?.size}:${stats?.ctimeMs}`;
  });
}

/** True copies: through a link back to the checkout, a job could change the owner's files. */
export async function copyFiles(repository: string, entries: string[], folder: string) {
  for (const entry of entries) {
    const source = await realpath(path.join(repository, entry));
    const staysInside = async (file: string) => {
      if (!(await lstat(file)).isSymbolicLink()) return true;
      const target = await readlink(file);
      const reached = path.relative(source, path.resolve(path.dirname(file), target));
      return !path.isAbsolute(target) && !reached.startsWith('..');
    };
    const options = { recursive: true, force: false, verbatimSymlinks: true, filter: staysInside };
    await cp(source, path.join(folder, entry), options);
  }
}

function secretsIn(file: string): string[] {
  const stats = attempt(() => statSync(file));
  if (stats?.isDirectory() && !isDependencyFolder(path.basename(file)))
    return readdirSync(file).flatMap((name) => secretsIn(path.join(file, name)));
  if (!stats?.isFile() || stats.size > LARGEST_SCANNED) return [];
  const text = readFileSync(file, 'utf8');
  const values = [...text.matchAll(ASSIGNMENT)].flatMap(([, name = '', ...forms]) => {
    const value = forms.find(Boolean) ?? '';
    if (/^(true|false|none|null)$/i.test(value)) return [];
    const password = /:\/\/[^:/@]*:([^@]{4,})@/.exec(value)?.[1] ?? [];
    return value.length >= (SECRET_NAME.test(name) ? 4 : SHORTEST_SECRET) ? [value, password] : [];
  });
  // A key or a token may be a line by itself.
  return [...values.flat(), ...(text.match(/^[\w+/.-]{20,}=*(?=\r?$)/gm) ?? [])];
}

/** Takes the values of the copied files out of a text. */
export function maskFor(repository: string, entries: string[]): (text: string) => string {
  const secrets = [...new Set(entries.flatMap((entry) => secretsIn(path.join(repository, entry))))];
  secrets.sort((a, b) => b.length - a.length);
  return (text) => secrets.reduce((masked, secret) => masked.replaceAll(secret, '•••'), text);
}
