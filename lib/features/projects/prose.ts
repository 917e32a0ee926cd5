import { parseFrontMatter } from '@/lib/base/markdown/markdown';
import { splitLines } from '@/lib/base/text/lines';

export interface ProseLine {
  /** From 1. */
  line: number;
  /** Without its line end. */
  text: string;
}

/** The lines that a reader sees as text: no front matter, code block or comment. */
export function proseLines(text: string): ProseLine[] {
  const { start, bodyStart } = parseFrontMatter(text);
  const found: ProseLine[] = [];
  let fence: string | undefined;
  let inComment = false;
  let offset = 0;
  for (const [index, whole] of splitLines(text).entries()) {
    const isFrontMatter = offset >= start && offset < bodyStart;
    offset += whole.length;
    if (isFrontMatter) continue;
    if (inComment || (!fence && /^\s*<!--/.test(whole))) {
      inComment = !whole.includes('-->');
      continue;
    }
    const [, marks, info = ''] = /^\s*(`{3,}|~{3,})(.*)/.exec(whole) ?? [];
    if (fence) {
      if (marks?.startsWith(fence) && !info.trim()) fence = undefined;
    } else if (marks && !info.includes('`')) fence = marks;
    else found.push({ line: index + 1, text: whole.replace(/\r?\n$/, '') });
  }
  return found;
}

/** A line's words, without bold, strike-through or runs of spaces. */
export function plainWords(markdown: string): string {
  return markdown
    .replace(/\*\*|~~/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .normalize('NFC');
}
