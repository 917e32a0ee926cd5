import { groupBy } from '@/lib/base/lists';
import { get, toData } from '@/lib/base/yaml/tree';
import type { BrainFile } from '@/lib/brain/brain';
import { perFile } from '@/lib/brain/derive';
import { documentOf } from '@/lib/brain/documents';
import { baseName, stem } from '@/lib/brain/paths';

// CORTEX's doctor compares a backlog's index with its own reading of the to-dos, character for
// character. So this reads them as its tool does, even where Markdown or `backlogIn` would differ.

interface Entry {
  key: string;
  /** Its first line opens it. */
  lines: string[];
}

const OPENING = /^(?:#{2,3} |- (?:[^\p{L}\p{N}_\s*~[]{1,3} ){0,2}(?:~~)?\*\*)\[([^\]]+-\d+)\]/u;
const STRUCK_ITEM = /^- (?:\S+ ){0,2}~~\*\*/;
const BOLD_TITLE = /\*\*\[[A-Z][A-Z0-9]*-\d+\]\s*([^]+?)\*\*/;
const FLAGS = ['🔒', '🔴'];
const DONE = '✅';

export const prefixOfKey = (key: string) => key.replace(/-\d+$/, '');

const numberOfKey = (key: string) => Number(key.slice(key.lastIndexOf('-') + 1));
const isHeading = ({ lines }: Entry) => !!lines[0]?.startsWith('#');

function entriesIn(text: string, prefix: string): Entry[] {
  const entries: Entry[] = [];
  let current: Entry | undefined;
  let inCode = false;
  for (const line of text.split(/\r?\n/)) {
    if (line.trimStart().startsWith('```')) inCode = !inCode;
    else if (!inCode) {
      const key = OPENING.exec(line)?.[1];
      const endsItem = current && !isHeading(current) && line.startsWith('- ');
      if (key && prefixOfKey(key) === prefix) entries.push((current = { key, lines: [] }));
      else if (endsItem || /^#{1,2} /.test(line)) current = undefined;
    }
    current?.lines.push(line);
  }
  return entries;
}

function markOf({ lines: [head = ''] }: Entry): string {
  if (head.includes(DONE) || STRUCK_ITEM.test(head)) return DONE;
  return head.includes('⏸') ? '⏸\ufe0f' : '·';
}

function titleOf(entry: Entry): string {
  const [head = ''] = entry.lines;
  const bold = isHeading(entry) ? undefined : BOLD_TITLE.exec(entry.lines.join('\n'))?.[1];
  const words = (bold ?? head.slice(head.indexOf(']') + 1)).replaceAll('~~', '').split(/\s+/);
  return words
    .filter(Boolean)
    .join(' ')
    .replace(/^[ —]+|(?<![ —])[ —]+$/g, '')
    .replace(/(?<!\.)\.+$/, '');
}

function originOf(file: BrainFile): string {
  const { root, problems } = documentOf(file);
  const node = problems.length === 0 ? get(root, 'origine') : undefined;
  if (node?.kind !== 'scalar') return '';
  // In English: CORTEX's tool prints an empty value as Python does.
  return toData(node) === null ? 'None' : node.text.trim().replace(/\s*\n\s*/g, ' ');
}

const lengthOf = ({ lines }: Entry) => [...lines.join('\n').trimEnd()].length;

/** The last entry of a to-do gives its state, and the longest its title. */
const rowsIn = perFile((file) => {
  const entries = entriesIn(file.text, prefixOfKey(stem(file.path)));
  return [...groupBy(entries, ({ key }) => key).values()].map((own) => {
    const longest = own.reduce((a, b) => (lengthOf(b) > lengthOf(a) ? b : a));
    const { key } = longest;
    const mark = own.map(markOf).at(-1);
    const flags = new Set(
      own.flatMap(({ lines }) => FLAGS.filter((flag) => lines[0]?.includes(flag))),
    );
    const cells = [
      `[${key}](${baseName(file.path)})`,
      `${mark} ${[...flags].join('')}`.trim(),
      titleOf(longest).replaceAll('|', '\\|'),
      originOf(file).replaceAll('|', '/'),
    ];
    return { number: numberOfKey(key), isDone: mark === DONE, line: `| ${cells.join(' | ')} |` };
  });
});

/** The rows of the index for these to-dos' files, and the line that counts them. */
export function indexRowsOf(files: readonly BrainFile[]) {
  const rows = files.flatMap((file) => rowsIn(file)).sort((a, b) => a.number - b.number);
  const left = rows.filter(({ isDone }) => !isDone).length;
  // In English: not translated, since CORTEX fixes this format.
  const count = `${rows.length} fiches · ${left} non livrées.`;
  return { rows: rows.map(({ line }) => line), count };
}
