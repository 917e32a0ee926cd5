import { findCredentials } from './credentials';
import { maskText } from './mask';

/** Stands in an earlier version of a file for a credential that the change took out of it. */
export const REMOVED_CREDENTIAL = '•••removed-credential•••';

/**
 * Both sides of a change as the history keeps them, which is without any credential. One that the
 * change left in the file has the same mask on both sides, so that an undo can leave it there too.
 */
export function storedVersions(before: string, after: string): { before: string; after: string } {
  const staying = findCredentials(after).map(({ value }) => value);
  const unmatched: (string | undefined)[] = [...staying];
  let stored = '';
  let from = 0;
  for (const { start, value } of findCredentials(before)) {
    // A value that is there twice has two masks, which are given out in turn.
    const index = unmatched.includes(value) ? unmatched.indexOf(value) : staying.indexOf(value);
    if (index !== -1) unmatched[index] = undefined;
    stored += before.slice(from, start);
    stored += index === -1 ? REMOVED_CREDENTIAL : `•••masked-${index + 1}•••`;
    from = start + value.length;
  }
  return { before: stored + before.slice(from), after: maskText(after) };
}
