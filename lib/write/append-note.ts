import { Refusal } from '@/lib/contract/errors';
import type { ActionOf } from '@/lib/contract/write';
import { lineEndOf } from '@/lib/text/lines';
import type { Plan, WriteContext } from './plan';

/** `addition` on lines of its own at the end of `text`, with the text's own line ends. */
export function appendLines(text: string, addition: string): string {
  const opening = text === '' || text.endsWith('\n') ? '' : '\n';
  return text + `${opening}${addition.trimEnd()}\n`.replace(/\r?\n/g, lineEndOf(text));
}

export function planAppendNote(
  { brain }: WriteContext,
  { path, text }: ActionOf<'note.append'>,
): Plan {
  if (!/^todo\/[^/\\]+\.md$/.test(path))
    throw new Refusal('forbidden', 'This action adds only to a file todo/<name>.md.');
  return {
    summary: `Added to ${path}`,
    edits: [{ path, text: appendLines(brain.file(path)?.text ?? '', text) }],
  };
}
