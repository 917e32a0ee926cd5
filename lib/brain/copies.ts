import { memoize } from '@/lib/base/memoize';
import type { Brain } from './brain';
import { baseName } from './paths';

/** Folders in which Syncthing, Dropbox and Resilio keep old versions, under their own paths. */
const VERSIONS_FOLDER = /^(\.stversions|\.dropbox\.cache|\.sync\/archive)\//i;

/** What is put around a whole name: `#a.md#`, `._a.md`, `.a.md.swp`, `a.md~`, `a.md.bak`. */
const AROUND_NAME = [
  /^(\._|\.#|#|~\$|\.~lock\.|[.~]syncthing[.~]|copy of |copie de )/i,
  /^\.(?=.+\.(sw[a-p]|icloud|kate-swp)$)/i,
  /(#|\.?~\d*~?|(\.(bak|backup|orig|rej|old|save|tmp|sw[a-p]|kate-swp|icloud|conflict-\w+)[\d.-]*)+)$/i,
];

/** What is put before the extension: `a 2.md`, `a (1).md`, `a.sync-conflict-….md`, `a~20260322-140000.md`. */
const AFTER_STEM = new RegExp(
  `(${[
    /\.sync-conflict-\d+-\d+(-\w+)?/,
    /~\d{8}-\d{6}/,
    / ?\([^()]*(conflict|conflit|copy|copie)[^()]*\)/,
    / ?\(\d{1,3}\)| \d{1,3}/,
    /( -)? (copy|copie)/,
    /_(backup|base|local|remote)_\d+/,
    /_conflict-[\d-]+|-(desktop|laptop)-(?=[a-z]*\d)\w{4,8}|\.(bak|backup|orig|old)/,
  ]
    .map(({ source }) => source)
    .join('|')}){1,4}(?=(\\.\\w{1,8})?$)`,
  'i',
);

function originalName(name: string): string {
  const bare = AROUND_NAME.reduce((rest, mark) => rest.replace(mark, ''), name);
  return bare.replace(AFTER_STEM, '') || name;
}

/**
 * The path that this would be a copy of, going by the marks that sync tools, file managers and
 * editors put on a name. A path with no such mark is its own original.
 */
export function originalOf(path: string): string {
  return path.replace(VERSIONS_FOLDER, '').split('/').map(originalName).join('/');
}

/** Marks that nobody types. Others, such as " 2", make a copy only beside their original. */
const SURE_MARK =
  /sync-conflict|conflicted copy|copie en conflit|\.conflict-|~\d{8}-|_(backup|base|local|remote)_\d/i;

const unmarked = memoize((path) => {
  const name = baseName(path);
  return path.slice(0, path.length - name.length) + originalName(name);
});

/** The path of the file that this one is a stray copy of. No reader takes such a copy for a record. */
export function copiedFrom(brain: Brain, path: string): string | undefined {
  const original = unmarked(path);
  if (original === path) return undefined;
  return SURE_MARK.test(baseName(path)) || brain.file(original) ? original : undefined;
}
