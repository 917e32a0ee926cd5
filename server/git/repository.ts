import { existsSync } from 'node:fs';
import path from 'node:path';
import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import { expandHome } from '@/server/system/paths';
import { isFolder } from '@/server/system/read-file';
import { gitComplaint } from './git';

/** The folder in full, if a run can branch from it. Otherwise the refusal says why not. */
export function requireRepository(given: string): string {
  const folder = path.resolve(expandHome(given));
  const refusal = (text: Text) => new Refusal('invalid', text);
  if (!isFolder(folder)) throw refusal(say('git.not-a-folder', { folder }));
  // Git would also take any folder below a repository, such as a home folder that is kept in git.
  const has = (name: string) => existsSync(path.join(folder, name));
  const isBare = ['HEAD', 'objects', 'refs'].every(has);
  if (!has('.git') && !isBare) throw refusal(say('git.not-a-repository', { folder }));
  const complaint = gitComplaint(folder, ['rev-parse', '--git-dir']);
  if (complaint !== undefined)
    throw refusal(say('git.repository-unopenable', { folder, complaint }));
  if (gitComplaint(folder, ['rev-parse', '--verify', 'HEAD^{commit}']) !== undefined)
    throw refusal(say('git.no-first-commit', { folder }));
  return folder;
}
