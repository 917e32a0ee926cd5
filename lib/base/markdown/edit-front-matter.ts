import { lineEndOf } from '@/lib/base/text/lines';
import { closingLine, parseFrontMatter } from './markdown';

/** Applies a YAML edit to a Markdown file's front matter, making one if there is none. */
export function editFrontMatter(text: string, edit: (yaml: string) => string): string {
  const { start, bodyStart } = parseFrontMatter(text);
  const lineEnd = lineEndOf(text);
  if (bodyStart === 0) return `${edit(`---${lineEnd}`)}---${lineEnd}${lineEnd}${text}`;
  const from = text.indexOf('\n', start) + 1;
  const end = closingLine(text, from)?.[0] ?? bodyStart;
  // The opening line shows the edit which line ends to use, even in empty front matter.
  const opening = `---${lineEnd}`;
  const edited = edit(opening + text.slice(from, end));
  return text.slice(0, from) + edited.slice(opening.length) + text.slice(end);
}
