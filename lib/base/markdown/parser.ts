import MarkdownIt, { type StateBlock, type Token } from 'markdown-it';

export interface Block {
  kind: 'text' | 'definition' | 'comment' | 'code';
  /** Its first and its last line, from 1. */
  line: number;
  lastLine: number;
  /** Of those lines, whole: the marks of the lists and quotes around it are included. */
  start: number;
  end: number;
  /** Not for one that is quoted, or is the text of a list's item: those divide no note. */
  heading?: { level: number; title: string };
}

const KINDS: Record<string, Block['kind']> = {
  heading_open: 'text',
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
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  const blocks: Block[] = [];

  function take(token: Token | undefined): void {
    if (!token?.map) return;
    const { type, tag, level, content, map } = token;
    const open = blocks.at(-1)?.heading;
    if (type === 'inline' && open) open.title = content.replaceAll('\n', ' ');
    const kind = KINDS[type];
    if (!kind) return;
    const [start = text.length, end = text.length] = map.map((line) => starts[line]);
    const isHeading = type === 'heading_open' && (!level || /^ *#/.test(text.slice(start, end)));
    const heading = isHeading ? { level: Number(tag[1]), title: '' } : undefined;
    blocks.push({ kind, line: map[0] + 1, lastLine: map[1], start, end, heading });
  }

  // Lines are counted by `\n` alone, as everywhere else.
  const source = text
    .replace(/^\ufeff/, '')
    .replaceAll('\r\n', '\n')
    .replaceAll('\r', ' ');
  const state = new parser.block.State(source, parser, {}, []);
  const push = state.push.bind(state);
  // Each token is dropped as the next one comes: those of a long list would fill the memory.
  state.push = (...token) => (take(state.tokens.pop()), push(...token));
  parser.block.tokenize(state, 0, state.lineMax);
  take(state.tokens.pop());
  return blocks;
}
