import { editFromContent, requireAccess } from '@/lib/access/editing';
import type { Planner } from '@/lib/access/feature';
import type { WriteContext } from '@/lib/access/viewer';
import { appendLines } from '@/lib/base/text/lines';
import { MARKDOWN_FILE } from '@/lib/brain/paths';
import { ABSENT, checkRevision, type Plan } from '@/lib/brain/plan';
import { say } from '@/lib/contract/message';
import { forbidden } from '@/lib/contract/refusals';
import { requireNotePath } from './note-path';

export const planAppendNote: Planner<'note.append'> = ({ brain }, { path, text }) => {
  if (!/^todo\/[^/\\]+\.md$/.test(path)) throw forbidden('notes.todo-path-invalid');
  return {
    summary: say('notes.added-to', { path }),
    edits: [{ path, text: appendLines(brain.file(path)?.text ?? '', text) }],
  };
};

export function planRawWrite(
  context: WriteContext,
  rawPath: string,
  content: string,
  revision?: string,
): Plan {
  // The answer must not tell whether the file exists, so the request alone says that it is new.
  const isNewNote = revision === ABSENT && MARKDOWN_FILE.test(rawPath) && context.viewer.human;
  const path = isNewNote
    ? requireNotePath(context, rawPath)
    : requireAccess(context, rawPath, 'edit');
  const file = context.brain.file(path);
  checkRevision(path, file, revision);
  return {
    summary: file ? say('notes.edited-path', { path }) : say('notes.created-path', { path }),
    edits: [editFromContent(context, path, content)],
  };
}
