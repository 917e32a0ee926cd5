/** A line's words, without bold, strike-through or runs of spaces. */
export function plainWords(markdown: string): string {
  return markdown
    .replace(/\*\*|~~/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .normalize('NFC');
}
