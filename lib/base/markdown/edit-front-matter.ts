import { lineEndOf } from '@/lib/base/text/lines';
import { parseFrontMatter } from './markdown';

/** Applies a YAML edit to a Markdown file's front matter, making one if there is none. */
export function editFrontMatter(text: string, edit: (yaml: string) => string): string {
  const { bodyStart } = parseFrontMatter(text);
  const lineEnd = lineEndOf(text);
  if (bodyStart === 0) return `${edit(`---${lineEnd}`)}---${lineEnd}${lineEnd}${text}`;
  const closing = text.slice(0, bodyStart).search(/(?<=\n)(---|\.\.\.)\s*$/);
  const end = closing === -1 ? bodyStart : closing;
  return edit(text.slice(0, end)) + text.slice(end);
}
