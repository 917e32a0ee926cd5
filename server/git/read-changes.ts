import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  needsTexts,
  warningsAbout,
  type FileChange,
  type WorkTerms,
} from '@/lib/base/diff-warnings';
import { diffTexts } from '@/lib/base/merge/diff';
import { redactInPlace } from '@/lib/base/secrets/mask';
import { isSecretFile } from '@/lib/base/secrets/secret-files';
import {
  MAX_CHANGED_FILES,
  type ChangedFile,
  type Changes,
  type DiffWarning,
} from '@/lib/contract/work';
import { SUBMODULE_MODE, takeTreeChanges, type TreeChange } from './checkout';
import { readBlobs, readingIn } from './read-log';

const FILE_BYTES = 512 * 1024;
const PATCH_CHARACTERS = 50_000;
const ALL_CHARACTERS = 250_000;
const FILES_WITH_LINES = 100;
const SCANNED_BYTES = 8 * FILE_BYTES;
const SCANNED_AT_ONCE = 100;

export type CommitRange = Pick<Changes, 'base' | 'commit'>;

interface Entry {
  file: ChangedFile;
  blobs: TreeChange['ids'];
}

function omissionOf({ path, from = path, modes }: TreeChange, isBinary: boolean) {
  if (isSecretFile(path) || isSecretFile(from)) return 'secret';
  if (modes.includes(SUBMODULE_MODE)) return 'submodule';
  return isBinary ? 'binary' : undefined;
}

async function listEntries(repository: string, base: string, commit: string, paths: string[] = []) {
  const options = ['-r', '-z', '--find-renames', '--raw', '--numstat', '--no-textconv'];
  const args = ['diff-tree', ...options, base, commit, '--', ...paths];
  const fields = await readingIn(repository)
    .list(...args)
    .catch(() => undefined);
  if (!fields) return undefined;
  let next = 0;
  return takeTreeChanges(fields).map((change): Entry => {
    const [added, removed] = (fields[next] ?? '').split('\t');
    // The count of a renamed file is followed by its two names.
    next += change.from === undefined ? 1 : 3;
    const [before, after] = change.modes;
    const file: ChangedFile = {
      path: redactInPlace(change.path),
      kind: !before ? 'created' : !after ? 'deleted' : 'changed',
      renamedFrom: change.from && redactInPlace(change.from),
      mode: after && after !== (before ?? '100644') ? { before, after } : undefined,
      patch: '',
      added: Number(added) || 0,
      removed: Number(removed) || 0,
      omitted: omissionOf(change, added === '-'),
    };
    return { file, blobs: change.ids };
  });
}

const blobsOf = (entries: Entry[]) =>
  entries.flatMap(({ blobs }) => blobs.flatMap((id) => id ?? []));

async function smallEntries(repository: string, entries: Entry[], bytes = FILE_BYTES) {
  const sizes = await readingIn(repository, blobsOf(entries)).ask('cat-file', '--batch-check');
  const small = new Set(
    sizes?.split('\n').flatMap((line) => {
      const [id = '', , size] = line.split(' ');
      return Number(size) <= bytes ? [id] : [];
    }),
  );
  return entries.filter(({ blobs }) => blobs.every((id) => !id || small.has(id)));
}

/** Masked before it is compared, since a hunk could cut a private key off from its heading. */
function patchOf({ file, blobs }: Entry, contents: Map<string, Buffer>): string | undefined {
  const [before, after] = blobs.map((id) => id && contents.get(id)?.toString());
  if (before === undefined || after === undefined) return undefined;
  const masked = (text: string | null) => text && redactInPlace(text);
  return redactInPlace(diffTexts(file.path, masked(before), masked(after)).patch);
}

/** Undefined when the repository lacks one of the two commits. */
export async function readChanges(
  repository: string,
  range: Pick<Changes, 'branch' | 'base' | 'commit'>,
): Promise<Changes | undefined> {
  const all = await listEntries(repository, range.base, range.commit);
  if (!all) return undefined;
  const entries = all.slice(0, MAX_CHANGED_FILES);
  const withLines = entries.filter(({ file, blobs }) => !file.omitted && blobs[0] !== blobs[1]);
  const small = new Set(await smallEntries(repository, withLines));
  const read = new Set([...small].slice(0, FILES_WITH_LINES));
  const contents = await readBlobs(repository, blobsOf([...read]));
  let room = ALL_CHARACTERS;
  for (const entry of withLines) {
    if (read.has(entry)) await nextTurn();
    const patch = read.has(entry) ? patchOf(entry, contents) : undefined;
    if (patch === undefined || patch.length > Math.min(room, PATCH_CHARACTERS)) {
      entry.file.omitted = small.has(entry) ? 'later' : 'large';
    } else {
      entry.file.patch = patch;
      room -= patch.length;
    }
  }
  return { ...range, files: entries.map(({ file }) => file), fileCount: all.length };
}

/** The lines of a file that `readChanges` left for later. */
export async function readPatch(
  repository: string,
  { base, commit }: CommitRange,
  { path, renamedFrom = path }: ChangedFile,
): Promise<string | undefined> {
  const entries = await listEntries(repository, base, commit, [path, renamedFrom]);
  const entry = entries?.find(({ file }) => file.path === path && !file.omitted);
  return entry && patchOf(entry, await readBlobs(repository, blobsOf([entry])));
}

/** Over every file of the range, however many there are. */
export async function readWarnings(
  repository: string,
  { base, commit }: CommitRange,
  terms: WorkTerms,
): Promise<DiffWarning[]> {
  const entries = (await listEntries(repository, base, commit)) ?? [];
  const wanted = entries.filter(({ file }) => !file.omitted && needsTexts(file.path));
  const scanned = await smallEntries(repository, wanted, SCANNED_BYTES);
  const texts = new Map<Entry, Pick<FileChange, 'before' | 'after'>>();
  for (let at = 0; at < scanned.length; at += SCANNED_AT_ONCE) {
    const batch = scanned.slice(at, at + SCANNED_AT_ONCE);
    const contents = await readBlobs(repository, blobsOf(batch));
    for (const entry of batch) {
      const [before, after] = entry.blobs.map((id) => contents.get(id ?? '')?.toString());
      texts.set(entry, { before, after });
    }
  }
  const files = entries.map((entry) => ({ ...entry.file, ...texts.get(entry) }));
  const rootPackage = await readingIn(repository).ask('cat-file', 'blob', `${commit}:package.json`);
  return warningsAbout(files, terms, rootPackage);
}
