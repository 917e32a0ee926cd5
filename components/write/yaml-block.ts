import type { TextRange } from './editor-props';

/** The lines of a top-level YAML key, up to its last value. Trailing comments belong to the next. */
export function yamlBlock(text: string, key: string): TextRange[] {
  const ranges: TextRange[] = [];
  let open: TextRange | undefined;
  let from = 0;
  for (const line of text.split('\n')) {
    const to = from + line.length;
    if (/^\uFEFF?["']?([^\s"':]+)["']?\s*:/.exec(line)?.[1] === key) {
      open = { from, to };
      ranges.push(open);
    } else if (open && !/^\s*(#|$)/.test(line)) {
      if (/^[\s\]-]/.test(line)) open.to = to;
      else open = undefined;
    }
    from = to + 1;
  }
  return ranges;
}
