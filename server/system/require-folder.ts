import { statSync } from 'node:fs';
import path from 'node:path';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { describeFault } from './faults';
import { expandHome } from './paths';

/** A folder that was typed into a page, where no shell expands `~` and no folder is the current one. */
export function requireFolder(typed: string): string {
  const folder = expandHome(typed);
  if (!path.isAbsolute(folder))
    throw new Refusal('invalid', say('engine.path-not-absolute', { typed }));
  let isFolder;
  try {
    isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  } catch (error) {
    throw new Refusal(
      'invalid',
      say('engine.folder-unopenable', { folder, cause: describeFault(error) }),
    );
  }
  if (!isFolder) throw new Refusal('not_found', say('engine.folder-not-found', { folder }));
  return path.resolve(folder);
}
