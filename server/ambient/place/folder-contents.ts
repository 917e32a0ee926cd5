import { createHash } from 'node:crypto';
import type { Stats } from 'node:fs';
import { lstat, readdir } from 'node:fs/promises';
import path from 'node:path';
import { redact } from '@/lib/base/secrets/mask';
import { MAX_LISTED, type FolderContents, type HeldFile } from '@/lib/contract/work';

/** A file, or a folder and all that is below it. It follows no link. */
async function* statsUnder(file: string): AsyncGenerator<Stats> {
  const stats = await lstat(file).catch(() => undefined);
  if (stats) yield stats;
  if (!stats?.isDirectory()) return;
  for (const name of await readdir(file).catch(() => [])) yield* statsUnder(path.join(file, name));
}

/** Changes when what would be lost does. */
export async function revisionOfHeld(folder: string, held: HeldFile[]): Promise<string> {
  const hash = createHash('sha256');
  for (const file of held) {
    hash.update(`${file.path}\0`);
    for await (const stats of statsUnder(path.join(folder, file.path)))
      if (!stats.isDirectory()) hash.update(`${stats.size} ${stats.mtimeMs}\0`);
  }
  return hash.digest('hex').slice(0, 16);
}

export async function describeFolder(
  folder: string,
  held: HeldFile[],
): Promise<Omit<FolderContents, 'folder'>> {
  let bytes = 0;
  for await (const stats of statsUnder(folder)) if (stats.isFile()) bytes += stats.size;
  // The list is cut, and a repository matters more than one file among thousands.
  const listed = held.toSorted((a, b) => Number(a.kind === 'file') - Number(b.kind === 'file'));
  return {
    holds: listed.slice(0, MAX_LISTED).map((file) => ({ ...file, path: redact(file.path) })),
    count: held.length,
    bytes,
    revision: await revisionOfHeld(folder, held),
  };
}
