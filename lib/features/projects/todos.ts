import { proseLines } from '@/lib/base/markdown/markdown';
import { splitLines } from '@/lib/base/text/lines';
import type { BrainFile } from '@/lib/brain/brain';
import { perFile } from '@/lib/brain/derive';
import { contains } from '@/lib/brain/paths';
import { BACKLOG_FOLDER, backlogIn, closeEntry, reopenEntry, type Evidence } from './backlog';
import { checklistIn, withMark, type ChecklistItem } from './checklist';
import type { Project } from './projects';

export interface Todo extends ChecklistItem {
  path: string;
  done: boolean;
  /** Only in a backlog: its key, such as `SH-1`. */
  key: string | undefined;
  /** Only in a backlog: the boxes that say when it is finished. */
  criteria: ChecklistItem[];
}

/** The to-dos in any version of a file of `todo/` or of a backlog. */
export function parseTodos({ path, text }: Pick<BrainFile, 'path' | 'text'>): Todo[] {
  const items = contains(BACKLOG_FOLDER, path)
    ? backlogIn(text).map((item) => ({ ...item, nested: false, section: undefined }))
    : checklistIn(proseLines(text)).map((item) => ({ ...item, key: undefined, criteria: [] }));
  return items.map((item) => ({ ...item, path, done: item.state === 'done' }));
}

export const todosIn = perFile((file) => parseTodos(file));

export function todosOf({ todoFiles }: Project): Todo[] {
  return todoFiles.flatMap((file) => todosIn(file));
}

/** The file's text with a to-do, or one of its criteria, ticked or open again. */
export function withTodoSet(
  text: string,
  { line, key }: Pick<Todo, 'line'> & { key?: string },
  done: boolean,
  now: number,
  evidence: Evidence = {},
): string {
  if (key) return done ? closeEntry(text, line, now, evidence) : reopenEntry(text, line);
  const lines = splitLines(text);
  return lines.with(line - 1, withMark(lines[line - 1] ?? '', done)).join('');
}
