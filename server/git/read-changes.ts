import { diffTexts } from '@/lib/base/merge/diff';
import { redactInPlace } from '@/lib/base/secrets/mask';
import { MAX_CHANGED_FILES, type ChangedFile, type Changes } from '@/lib/contract/work';
import { git } from './git';

const FILE_BYTES = 512 * 1024;
const PATCH_CHARACTERS = 50_000;
/** Even with every character escaped, the whole stays within the limit of a write. */
const ALL_CHARACTERS = 250_000;
const FILES_WITH_LINES = 100;
const SUBMODULE_MODE = '160000';

interface Entry {
  file: ChangedFile;
  /** Before and after. Null where the file does not exist. */
  blobs: (string | null)[];
}

async function listEntries(repository: string, base: string, commit: string): Promise<Entry[]> {
  const list = async (format: string) =>
    (await git(repository, ['diff-tree', '-r', '-z', '--no-renames', format, base, commit])).split(
      '\0',
    );
  const [raw, counts] = await Promise.all([list('--raw'), list('--numstat')]);
  return counts.slice(0, -1).map((line, index) => {
    const [added, removed] = line.split('\t');
    const fields = (raw[2 * index] ?? '').slice(1).split(' ');
    const blobs = fields.slice(2, 4).map((id) => (/^0+$/.test(id) ? null : id));
    const file: ChangedFile = {
      path: redactInPlace(raw[2 * index + 1] ?? ''),
      kind: !blobs[0] ? 'created' : !blobs[1] ? 'deleted' : 'changed',
      patch: '',
      added: Number(added) || 0,
      removed: Number(removed) || 0,
      omitted: fields.includes(SUBMODULE_MODE) ? 'submodule' : added === '-' ? 'binary' : undefined,
    };
    return { file, blobs };
  });
}

async function largeBlobs(repository: string, entries: Entry[]): Promise<Set<string | null>> {
  const input = entries
    .flatMap(({ blobs }) => blobs.flatMap((id) => (id ? `${id}\n` : [])))
    .join('');
  const lines = (await git(repository, ['cat-file', '--batch-check'], { input })).split('\n');
  return new Set(
    lines.flatMap((line) => {
      const [id = '', , size] = line.split(' ');
      return Number(size) > FILE_BYTES ? [id] : [];
    }),
  );
}

/** Masked before it is compared, since a hunk could cut a private key off from its heading. */
async function patchOf(repository: string, { file, blobs }: Entry): Promise<string> {
  const [before = null, after = null] = await Promise.all(
    blobs.map(async (id) => id && redactInPlace(await git(repository, ['cat-file', 'blob', id]))),
  );
  return redactInPlace(diffTexts(file.path, before, after).patch);
}

export async function readChanges(
  repository: string,
  range: Pick<Changes, 'branch' | 'base' | 'commit'>,
): Promise<Changes> {
  const all = await listEntries(repository, range.base, range.commit);
  const entries = all.slice(0, MAX_CHANGED_FILES);
  const large = await largeBlobs(repository, entries);
  let room = ALL_CHARACTERS;
  let read = 0;
  for (const entry of entries.filter(({ file }) => !file.omitted)) {
    const isRead = !entry.blobs.some((id) => large.has(id)) && read++ < FILES_WITH_LINES;
    const patch = isRead ? await patchOf(repository, entry) : undefined;
    if (patch === undefined || patch.length > Math.min(room, PATCH_CHARACTERS)) {
      entry.file.omitted = 'large';
    } else {
      entry.file.patch = patch;
      room -= patch.length;
    }
  }
  return { ...range, files: entries.map(({ file }) => file), fileCount: all.length };
}
