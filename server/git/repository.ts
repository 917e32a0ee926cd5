import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { Refusal } from '@/lib/contract/errors';
import { gitComplaint } from './git';

/** The folder in full, if a run can branch from it. Otherwise the refusal says why not. */
export function requireRepository(given: string): string {
  const folder = path.resolve(given.replace(/^~(?=$|[/\\])/, () => homedir()));
  const refusal = (cause: string) => new Refusal('invalid', `${folder} ${cause}`);
  if (!existsSync(folder) || !statSync(folder).isDirectory())
    throw refusal("is not a folder. Name the folder of the project's git repository.");
  // Git would also take any folder below a repository, such as a home folder that is kept in git.
  if (!existsSync(path.join(folder, '.git')))
    throw refusal('is not a git repository. Name the folder that holds .git, or run "git init".');
  const complaint = gitComplaint(folder, ['rev-parse', '--git-dir']);
  if (complaint !== undefined) throw refusal(`cannot be opened as a git repository: ${complaint}`);
  if (gitComplaint(folder, ['rev-parse', '--verify', 'HEAD^{commit}']) !== undefined)
    throw refusal('has no commit to branch from. Make a first commit there.');
  return folder;
}
