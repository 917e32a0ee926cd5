import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { Refusal } from '@/lib/contract/errors';
import { describeFault } from './faults';

/** A folder that was typed into a page, where no shell expands `~` and no folder is the current one. */
export function requireFolder(typed: string): string {
  const folder = typed.replace(/^~(?=$|[/\\])/, homedir);
  if (!path.isAbsolute(folder))
    throw new Refusal('invalid', `${typed} is not a full path. Start it from / or ~.`);
  let isFolder;
  try {
    isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  } catch (error) {
    throw new Refusal('invalid', `${folder} cannot be opened because ${describeFault(error)}.`);
  }
  if (!isFolder)
    throw new Refusal(
      'not_found',
      `There is no folder at ${folder} on the server. Check the path.`,
    );
  return path.resolve(folder);
}
