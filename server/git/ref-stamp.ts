import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { attempt } from '@/server/system/faults';
import { textAt } from '@/server/system/read-file';

/** In a linked work tree or a submodule, `.git` is a file that names the folder. A bare one has none. */
export function gitFolderOf(folder: string): string {
  const named = /^gitdir: (.*)/.exec(textAt(folder, '.git')?.trim() ?? '')?.[1];
  return resolve(folder, named ?? (existsSync(`${folder}/.git`) ? '.git' : '.'));
}

/** Changes whenever HEAD, or one of `refs`, may lead to another commit. It starts no process. */
export function refStamp(folder: string, refs: string[] = []): string {
  const own = gitFolderOf(folder);
  const common = resolve(own, textAt(own, 'commondir')?.trim() ?? '.');
  const branch = /^ref: (.*)/.exec(textAt(own, 'HEAD')?.trim() ?? '')?.[1] ?? 'HEAD';
  const shared = [branch, ...refs, 'packed-refs', 'reftable/tables.list', 'shallow'];
  return [`${own}/HEAD`, ...shared.map((name) => `${common}/${name}`)]
    .map((path) => attempt(() => statSync(path)))
    .map((stats) => stats && `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`)
    .join();
}
