import { proseLines, type ProseLine } from '@/lib/base/markdown/markdown';
import { appendLines, lineEndOf, splitLines } from '@/lib/base/text/lines';
import { plainWords } from './prose';

/** `started` and `paused` are not done. */
export type TodoState = 'open' | 'started' | 'paused' | 'done';

export interface ChecklistItem {
  line: number;
  text: string;
  state: TodoState;
  /** It is indented under another item. */
  nested: boolean;
  /** The heading that it stands under, unless that is the file's title. */
  section: string | undefined;
}

/** Word processors and phones put a no-break space in it. */
export const BOX = /\[\s{0,2}[xX/]?\s{0,2}\]/;
/** A paused to-do that was ticked has both signs. */
const SIGN = String.raw`(?<mark>(?:✅ (?=⏸))?[⬜🔄⏸✅🤖]\ufe0f?(?: ?🤖)?)`;
const BULLET = String.raw`(?:[-*+]|\d{1,9}[.)])\s+`;

/** Each form of a to-do, as what stands before its mark, and the mark. */
const FORMS = [
  String.raw`^(?<before>[\s>]*${BULLET})(?<mark>${BOX.source})(?=\s)`,
  String.raw`^(?<before>\s*(?:${BULLET}|#{2,6}\s+)?(?:\*\*)?)${SIGN}`,
  // A heading or an item that ends in its mark, and a table's cell that starts with one.
  String.raw`^(?<before>\s*(?:${BULLET}|#{2,6}\s)[^⬜🔄⏸✅🤖]{1,500})${SIGN}\s*$`,
  String.raw`^(?<before>\s*\|(?:[^|]*\|){0,20}? *)${SIGN}`,
].map((source) => new RegExp(source, 'u'));

/** CORTEX's scribe plans a session as a heading with no mark, followed by this line. */
const PLANNED = /^>[\s*]*planifi/i;

function markIn(text: string): { before: string; mark: string; after: string } | undefined {
  for (const form of FORMS) {
    const { before = '', mark } = form.exec(text)?.groups ?? {};
    if (mark) return { before, mark, after: text.slice(before.length + mark.length) };
  }
  return undefined;
}

function stateOf(mark: string): TodoState {
  if (/[xX✅🤖]/u.test(mark)) return 'done';
  if (/[🔄/]/u.test(mark)) return 'started';
  return mark.includes('⏸') ? 'paused' : 'open';
}

function wordsAround({ before, after }: { before: string; after: string }): string {
  const rest = `${before} ${after}`;
  if (!/^\s*\|/.test(rest)) return plainWords(rest.replace(/^[\s>]*(?:#+|[-*+]|\d+[.)])\s/, ''));
  return rest.split('|').map(plainWords).filter(Boolean).join(' · ');
}

/** The to-dos among these lines, however they are marked. */
export function checklistIn(lines: readonly ProseLine[]): ChecklistItem[] {
  let section: string | undefined;
  return lines.flatMap(({ line, text, heading }, index): ChecklistItem[] => {
    const { level = 0, title = '' } = heading ?? {};
    const marked = markIn(text);
    const isPlanned = level > 1 && PLANNED.test(lines[index + 1]?.text ?? '');
    if (!marked && !isPlanned) {
      if (heading) section = level === 1 ? undefined : plainWords(title);
      return [];
    }
    const words = marked ? wordsAround(marked) : plainWords(title);
    // A key to the signs, such as "⬜ open · ✅ done", is no to-do.
    const isKey = !!marked && marked.mark.includes('⬜') && marked.after.includes('✅');
    if (!words || isKey) return [];
    const nested = /^(\t| {2})/.test(text);
    return [{ line, text: words, state: stateOf(marked?.mark ?? ''), nested, section }];
  });
}

/** The line of a to-do with its mark changed, in the style that it has. */
export function withMark(text: string, done: boolean): string {
  const marked = markIn(text);
  if (!marked) return text.replace(/^\s*(#+\s+)?/, (hashes) => `${hashes}✅ `);
  const { before, mark, after } = marked;
  const pause = /⏸\ufe0f?/u.exec(mark)?.[0];
  const signs = pause ? [pause, `✅ ${pause}`] : ['⬜', '✅'];
  const [open, ticked] = mark.startsWith('[') ? ['[ ]', '[x]'] : signs;
  return before + (done ? ticked : open) + after;
}

const LIST_ITEM = /^([-*+])\s/;

/** Adds a to-do below the last open one, in its style, so that it does not land under "Done". */
export function withItem(text: string, words: string): string {
  const lines = splitLines(text);
  const listed = checklistIn(proseLines(text)).filter(({ line }) =>
    LIST_ITEM.test(lines[line - 1] ?? ''),
  );
  const lastOpen = listed.findLast(({ state }) => state !== 'done');
  const model = lines[((lastOpen ?? listed.at(-1))?.line ?? 0) - 1] ?? '- [ ] ';
  // After "⬜", words that hold "✅" would read as a key to the signs.
  const isBox = markIn(model)?.mark.startsWith('[') || words.includes('✅');
  const item = `${model[0]} ${isBox ? '[ ]' : '⬜'} ${words}`;
  let at = lastOpen?.line ?? lines.length;
  // All that is indented below it is its own, blank lines in its code included.
  for (let next = at; /^\s/.test(lines[next] ?? ''); next++) if (lines[next]?.trim()) at = next + 1;
  if (at < lines.length) return lines.toSpliced(at, 0, item + lineEndOf(text)).join('');
  const followsProse = /^[^\s*+-]/.test(lines.at(-1) ?? '');
  return appendLines(text, followsProse ? `\n${item}` : item);
}
