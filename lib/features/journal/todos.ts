import { LRUCache } from 'lru-cache';
import { writtenVersions } from '@/lib/access/changes';
import type { Versions } from '@/lib/access/diffs';
import { versionsOf } from '@/lib/access/outside';
import type { Reader } from '@/lib/access/viewer';
import { countBefore, groupBy } from '@/lib/base/lists';
import { splitLines } from '@/lib/base/text/lines';
import { DAY } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { derive, perFile } from '@/lib/brain/derive';
import { contains } from '@/lib/brain/paths';
import { unlessRefused } from '@/lib/contract/refusals';
import { BACKLOG_FOLDER } from '@/lib/features/projects/backlog';
import { projectOfTodoFile } from '@/lib/features/projects/projects';
import { parseTodos, todosIn, type Todo } from '@/lib/features/projects/todos';
import { isWithin, noteLink, projectNamed, writerName, type Entry, type Span } from './entry';

/** A tick may be committed this long after it was made, and is still told once. */
const COMMIT_DELAY = 14 * DAY;
const MOST_REMEMBERED = 20_000;

const holdsTodos = ({ path }: { path: string }) => projectOfTodoFile(path) !== undefined;

const nameOf = ({ path, key, text }: Todo) => `${path} ${key ?? text}`.normalize('NFC');

const doneIn = (path: string, text: string) =>
  parseTodos({ path, text }).filter(({ done }) => done);

/** Lines that decide nothing about how the others are read. */
const ITEMS = /^(?:[ \t]*(?:[-*+] |\d+[.)] |[|⬜✅]|##)[^\n]*\n)+/gm;

const OPEN_ITEM = /^[-*+] (?:\[ \]|⬜) (?![^\n]*-->)[^\n]*\n/gm;

/** An item that ends a comment does decide, so it stays. */
function withoutItems(text: string): string {
  const endsComment = (lines: string) => lines.includes('-->');
  return text.replace(ITEMS, (items) =>
    endsComment(items) ? splitLines(items).filter(endsComment).join('') : '',
  );
}

/** Both texts without the items that they begin and end with, so that a long list is not parsed. */
function shortened(before: string, after: string): [string, string] {
  const most = Math.min(before.length, after.length);
  const same = countBefore(most, (at) => before.slice(0, at + 1) === after.slice(0, at + 1));
  const start = same && before.lastIndexOf('\n', same - 1) + 1;
  const sameEnd = countBefore(most - start, (at) => before.slice(-at - 1) === after.slice(-at - 1));
  const lineEnd = before.indexOf('\n', before.length - sameEnd);
  const tail = lineEnd === -1 ? '' : before.slice(lineEnd);
  const [first, last] = [before.slice(0, start), tail].map(withoutItems);
  const cut = (text: string) => `${first}${text.slice(start, text.length - tail.length)}${last}`;
  return [cut(before), cut(after)];
}

/** A new file may come with to-dos that were done long ago. */
function ticksIn({ path, before, after }: Versions): Todo[] {
  if (before === null || after === null) return [];
  // In a backlog, a later entry overrules an earlier one.
  const [was, is] = contains(BACKLOG_FOLDER, path) ? [before, after] : shortened(before, after);
  const wasDone = new Set(doneIn(path, was).map(nameOf));
  return doneIn(path, is).filter((todo) => !wasDone.has(nameOf(todo)));
}

/** By the versions that were compared. Each viewer's brain has its own. */
const rememberedOf = derive(() => new LRUCache<string, Todo[]>({ max: MOST_REMEMBERED }));

function ticksOf(brain: Brain, files: readonly object[], read: () => Versions[]): Todo[] {
  const [remembered, key] = [rememberedOf(brain), JSON.stringify(files)];
  if (!remembered.has(key)) {
    brain.history().giveWay();
    // The history may have lost these versions, which must not cost the rest of the day.
    unlessRefused(() => remembered.set(key, read().flatMap(ticksIn)));
  }
  return remembered.get(key) ?? [];
}

const todosByName = perFile((file, brain: Brain) => {
  brain.history().giveWay();
  return groupBy(todosIn(file), nameOf);
});

/** Most ticks still stand, and the lines that are ticked tell so without the rest of a long list. */
const stillDoneIn = perFile(({ path, text }, brain: Brain) => {
  brain.history().giveWay();
  const short = contains(BACKLOG_FOLDER, path) ? text : text.replace(OPEN_ITEM, '');
  return new Set(doneIn(path, short).map(nameOf));
});

function isOpenAgain(brain: Brain, todo: Todo): boolean {
  const file = brain.file(todo.path);
  if (!file || stillDoneIn(file, brain).has(nameOf(todo))) return false;
  const now = todosByName(file, brain).get(nameOf(todo)) ?? [];
  return now.length > 0 && now.every(({ done }) => !done);
}

/** A to-do does not say when it was done. The write, the save or the commit that ticked it does. */
export function todoEntries(reader: Reader, span: Span): Entry[] {
  const { brain } = reader;
  const longer = { from: span.from - COMMIT_DELAY, to: span.to };
  const changes = [...brain.outside().saves(longer), ...brain.outside().commits(span)];
  const writes = brain.history().within(longer, projectOfTodoFile);
  const written = writes.flatMap(({ at, by, files: all }) => {
    const files = all.filter(holdsTodos);
    const ticks = ticksOf(brain, files, () => writtenVersions(reader, { files }));
    return ticks.map((todo) => ({ todo, at: Date.parse(at), by: writerName(by), isCommit: false }));
  });
  const outside = changes.flatMap((change) => {
    const isCommit = change.source === 'commit';
    const files = change.files.filter(holdsTodos);
    if (files.length === 0) return [];
    const ticks = ticksOf(brain, files, () => versionsOf(reader, { ...change, files }));
    return ticks.map((todo) => ({ todo, at: change.at, by: change.author, isCommit }));
  });
  const ticks = [...written, ...outside].sort(
    (a, b) => Number(b.isCommit) - Number(a.isCommit) || a.at - b.at,
  );
  // The last of each name counts: its latest tick, and a commit only where nothing else tells.
  return [...new Map(ticks.map((tick) => [nameOf(tick.todo), tick]))]
    .filter(([, { at, todo }]) => isWithin(span, at) && !isOpenAgain(brain, todo))
    .map(([name, { todo, at, by }]) => ({
      id: `todo:${name}`,
      kind: 'todo',
      at,
      by,
      text: todo.text,
      detail: todo.key,
      project: projectNamed(brain, projectOfTodoFile(todo.path)),
      link: noteLink(todo.path),
    }));
}
