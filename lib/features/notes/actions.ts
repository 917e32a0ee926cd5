import { editFromContent, requireAccess } from '@/lib/access/editing';
import type { WriteContext } from '@/lib/access/viewer';
import { appendLines } from '@/lib/base/text/lines';
import { checkRevision, type Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { ActionOf } from '@/lib/contract/write';

export function planAppendNote(
  { brain }: WriteContext,
  { path, text }: ActionOf<'note.append'>,
): Plan {
  if (!/^todo\/[^/\\]+\.md$/.test(path))
    throw new Refusal('forbidden', say('notes.todo-path-invalid'));
  return {
    summary: say('notes.added-to', { path }),
    edits: [{ path, text: appendLines(brain.file(path)?.text ?? '', text) }],
  };
}

export function planRawWrite(
  context: WriteContext,
  rawPath: string,
  content: string,
  revision?: string,
): Plan {
  const path = requireAccess(context, rawPath, 'edit');
  const file = context.brain.file(path);
  checkRevision(path, file, revision);
  return {
    summary: file ? say('notes.edited-path', { path }) : say('notes.created-path', { path }),
    edits: [editFromContent(context, path, content)],
  };
}
