import { existsSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { attempt } from '@/server/system/faults';

const textAt = (path: string) => attempt(() => readFileSync(path, 'utf8').trim());

/** In a linked work tree or a submodule, `.git` is a file that names the folder. A bare one has none. */
export function gitFolderOf(folder: string): string {
  const named = /^gitdir: (.*)/.exec(textAt(`${folder}/.git`) ?? '')?.[1];
  return resolve(folder, named ?? (existsSync(`${folder}/.git`) ? '.git' : '.'));
}

/** Changes whenever HEAD, or one of `refs`, may lead to another commit. It starts no process. */
export function refStamp(folder: string, refs: string[] = []): string {
  const own = gitFolderOf(folder);
  const common = resolve(own, textAt(`${own}/commondir`) ?? '.');
  const branch = /^ref: (.*)/.exec(textAt(`${own}/HEAD`) ?? '')?.[1] ?? 'HEAD';
  const shared = [branch, ...refs, 'packed-refs', 'reftable/tables.list', 'shallow'];
  return [`${own}/HEAD`, ...shared.map((name) => `${common}/${name}`)]
    .map((path) => attempt(() => statSync(path)))
    .map((stats) => stats && `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`)
    .join();
}
