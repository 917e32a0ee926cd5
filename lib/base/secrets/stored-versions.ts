import { findCredentials } from './credentials';
import { maskNumbered, maskText, replaceCredentials } from './mask';

/** Stands in an earlier version of a file for a credential that the change took out of it. */
export const REMOVED_CREDENTIAL = '•••removed-credential•••';

/**
 * Both sides of a change as the history keeps them, which is without any credential. One that the
 * change left in the file has the same mask on both sides, so that an undo can leave it there too.
 */
export function storedVersions(before: string, after: string): { before: string; after: string } {
  const staying = findCredentials(after).map(({ value }) => value);
  const unmatched: (string | undefined)[] = [...staying];
  const stored = replaceCredentials(before, (value) => {
    // A value that is there twice has two masks, which are given out in turn.
    const index = unmatched.includes(value) ? unmatched.indexOf(value) : staying.indexOf(value);
    if (index === -1) return REMOVED_CREDENTIAL;
    unmatched[index] = undefined;
    return maskNumbered(index);
  });
  return { before: stored, after: maskText(after) };
}
