import MarkdownIt, { type StateBlock, type Token } from 'markdown-it';
import { splitLines } from '@/lib/base/text/lines';

export interface Block {
  kind: 'heading' | 'text' | 'definition' | 'comment' | 'code';
  /** Its first and its last line, from 1. */
  line: number;
  lastLine: number;
  /** Of those lines, whole: the marks of the lists and quotes around it are included. */
  start: number;
  end: number;
  /** It stands in a list or a quote. */
  isNested: boolean;
  heading?: { level: number; title: string };
}

const KINDS: Record<string, Block['kind']> = {
  heading_open: 'heading',
  paragraph_open: 'text',
  row: 'text',
  reference_definition: 'definition',
  html_block: 'comment',
  fence: 'code',
  code_block: 'code',
};

/** CommonMark with only these rules beside paragraphs and text. No address is changed or refused. */
export function parserWith(...rules: string[]) {
  const parser = new MarkdownIt('zero', { html: true, maxNesting: 100 }).enable(rules);
  parser.normalizeLink = (address) => address;
  parser.validateLink = () => true;
  return parser;
}

const parser = parserWith('code', 'fence', 'blockquote', 'hr', 'list', 'heading', 'lheading');

const opensWith = ({ src, bMarks, tShift }: StateBlock, line: number, marks: string) =>
  src.startsWith(marks, (bMarks[line] ?? 0) + (tShift[line] ?? 0));

const [reference] = parserWith('reference').block.ruler.getRules('');
const [html] = parserWith('html_block').block.ruler.getRules('');
const endsText = { alt: ['paragraph', 'reference', 'blockquote'] };

// `[^1]: word` is a footnote.
parser.block.ruler.before(
  'heading',
  'definition',
  (state, line, ...rest) => !opensWith(state, line, '[^') && !!reference?.(state, line, ...rest),
);
// Protocols are full of `<placeholders>`, which must not hide the lines below them.
parser.block.ruler.before(
  'heading',
  'comment',
  (state, line, ...rest) => opensWith(state, line, '<!--') && !!html?.(state, line, ...rest),
  endsText,
);
// A row is left whole. The library's tables fill in missing cells, by the million in hostile text.
parser.block.ruler.before(
  'heading',
  'row',
  (state, line, _end, silent) => {
    if (!opensWith(state, line, '|')) return false;
    if (!silent) state.push('row', '', 0).map = [line, (state.line = line + 1)];
    return true;
  },
  endsText,
);

/** The innermost blocks of a text that has no front matter, in order. */
export function parseBlocks(text: string): Block[] {
  const starts = [0];
  for (const line of splitLines(text)) starts.push((starts.at(-1) ?? 0) + line.length);
  const blocks: Block[] = [];

  function take(token: Token | undefined): void {
    if (!token?.map) return;
    const { type, tag, level, content, map } = token;
    const heading = blocks.at(-1)?.heading;
    if (type === 'inline' && heading) heading.title = content.replaceAll('\n', ' ');
    const kind = KINDS[type];
    if (!kind) return;
    blocks.push({
      kind,
      line: map[0] + 1,
      lastLine: map[1],
      start: starts[map[0]] ?? text.length,
      end: starts[map[1]] ?? text.length,
      isNested: level > 0,
      heading: kind === 'heading' ? { level: Number(tag[1]), title: '' } : undefined,
    });
  }

  // Lines are counted by `\n` alone, as everywhere else.
  const source = text.replace(/^\ufeff|\r(?=\n)/g, '').replaceAll('\r', ' ');
  const state = new parser.block.State(source, parser, {}, []);
  const push = state.push.bind(state);
  // Each token is dropped as the next one comes: those of a long list would fill the memory.
  state.push = (...token) => (take(state.tokens.pop()), push(...token));
  parser.block.tokenize(state, 0, state.lineMax);
  take(state.tokens.pop());
  return blocks;
}
