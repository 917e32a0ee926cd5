import { setImmediate as nextTurn } from 'node:timers/promises';
import { diffTexts } from '@/lib/base/merge/diff';
import { redactInPlace } from '@/lib/base/secrets/mask';
import { isSecretFile } from '@/lib/base/secrets/secret-files';
import { MAX_CHANGED_FILES, type ChangedFile, type Changes } from '@/lib/contract/work';
import { entriesOf, SUBMODULE_MODE, takeTreeChanges, type TreeChange } from './checkout';
import { readBlobs, readGit } from './read-log';

const FILE_BYTES = 512 * 1024;
const PATCH_CHARACTERS = 50_000;
const ALL_CHARACTERS = 250_000;
const FILES_WITH_LINES = 100;

interface Entry {
  file: ChangedFile;
  blobs: TreeChange['ids'];
}

function omissionOf({ path, from = path, modes }: TreeChange, isBinary: boolean) {
  if (isSecretFile(path) || isSecretFile(from)) return 'secret';
  if (modes.includes(SUBMODULE_MODE)) return 'submodule';
  return isBinary ? 'binary' : undefined;
}

async function listEntries(repository: string, base: string, commit: string) {
  const options = ['-r', '-z', '--find-renames', '--raw', '--numstat', '--no-textconv'];
  const output = await readGit(repository, ['diff-tree', ...options, base, commit]);
  if (output === undefined) return undefined;
  const fields = entriesOf(output);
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

async function smallEntries(repository: string, entries: Entry[]): Promise<Entry[]> {
  const lines = (await readGit(repository, ['cat-file', '--batch-check'], blobsOf(entries)))?.split(
    '\n',
  );
  const small = new Set(
    lines?.flatMap((line) => {
      const [id = '', , size] = line.split(' ');
      return Number(size) <= FILE_BYTES ? [id] : [];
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
  const read = new Set((await smallEntries(repository, withLines)).slice(0, FILES_WITH_LINES));
  const contents = await readBlobs(repository, blobsOf([...read]));
  let room = ALL_CHARACTERS;
  for (const entry of withLines) {
    if (read.has(entry)) await nextTurn();
    const patch = read.has(entry) ? patchOf(entry, contents) : undefined;
    if (patch === undefined || patch.length > Math.min(room, PATCH_CHARACTERS)) {
      entry.file.omitted = 'large';
    } else {
      entry.file.patch = patch;
      room -= patch.length;
    }
  }
  return { ...range, files: entries.map(({ file }) => file), fileCount: all.length };
}
