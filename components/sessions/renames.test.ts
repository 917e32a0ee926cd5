import { expect, it } from 'vitest';
import { afterListing, withRename, type Renamed } from './renames';

const named = (id: string) => ({ id, path: `contexts/session-${id}.yml`, revision: id });
const listed = (known: Renamed[], ...ids: string[]) => known.map((each) => afterListing(each, ids));
const names = (known: Renamed[]) => known.map(({ current }) => current.id);

it('follows a session through two renames, and back to its first name at once', () => {
  const first = withRename([], named('a'), named('b'));
  expect(names(listed(first, 'a'))).toEqual(['a']);
  const second = listed(withRename(listed(first, 'b'), named('b'), named('c')), 'c');
  expect(names(second)).toEqual(['c']);
  expect(names(listed(second, 'a'))).toEqual(['a']);
});

it('gives no draft to a new session that took the old name', () => {
  const renamed = listed(withRename([], named('a'), named('b')), 'b');
  expect(names(listed(listed(renamed, 'a', 'b'), 'a'))).toEqual(['b']);
});
