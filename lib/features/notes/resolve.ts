import type { Link } from '@/lib/base/markdown/links';
import { baseName, folderOf, normalizePath } from '@/lib/brain/paths';

/** The files that a link can lead to. */
export interface Targets {
  /** The path as it is stored, if there is such a file. */
  at(path: string): string | undefined;
  /** The paths whose `nameOf` is this. */
  named(name: string): Iterable<string>;
  /** The notes with a title or an alias whose `spellingOf` is this. */
  titled?(title: string): Iterable<string>;
}

/** Letter case, Unicode form and a final `.md` make no difference to a link. */
export function spellingOf(path: string): string {
  return path.normalize('NFC').toLowerCase().replace(/\.md$/, '');
}

/** What a file and every link to it have in common. */
export function nameOf(path: string): string {
  return spellingOf(baseName(path.replaceAll('\\', '/')));
}

export function besideNote(note: string, target: string): string | undefined {
  return target.startsWith('/') ? undefined : normalizePath(`./${folderOf(note)}/${target}`);
}

/** The paths that a link may mean, the likeliest first. */
function readingsOf(note: string, { kind, target }: Link): string[] {
  const beside = besideNote(note, target);
  if (/^\.\.?\//.test(target)) return beside ? [beside] : [];
  const fromTop = normalizePath(target.replace(/^\//, ''));
  // CORTEX's own notes often name a file from the folder above: `brain/agents/debug.md`.
  const fromAbove = fromTop?.replace(/^(brain|\$BRAIN_ROOT|<BRAIN_ROOT>)\//, '');
  const isBesideFirst = kind === 'path' || (kind === 'name' && !target.includes('/'));
  const readings = isBesideFirst ? [beside, fromTop] : [fromTop, beside];
  return [...readings, fromAbove].filter((path) => path !== undefined);
}

const depthOf = (path: string) => path.split('/').length;
const topFirst = (paths: Iterable<string>) =>
  [...paths].sort((a, b) => depthOf(a) - depthOf(b) || (a < b ? -1 : 1));

/** The file that a link in `note` leads to. Of several with a `[[name]]`, the nearest to the top. */
export function resolveLink(targets: Targets, note: string, link: Link): string | undefined {
  const readings = readingsOf(note, link);
  for (const path of readings) {
    const found = targets.at(path) ?? targets.at(`${path}.md`);
    if (found) return found;
  }
  const namesakes = topFirst(targets.named(nameOf(link.target)));
  for (const wanted of readings.map(spellingOf)) {
    const found = namesakes.find((path) => spellingOf(path) === wanted);
    if (found) return found;
  }
  if (link.kind !== 'name') return undefined;
  const wanted = spellingOf(link.target);
  const named = namesakes.find((path) => spellingOf(path).endsWith(`/${wanted}`));
  return named ?? topFirst(targets.titled?.(wanted) ?? [])[0];
}
