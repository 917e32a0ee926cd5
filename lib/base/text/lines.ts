/** The number of lines, a last one without a line end included. */
export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count++;
  return text === '' || text.endsWith('\n') ? count : count + 1;
}

/** The lines with their line ends, so that joining them gives the text back. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function lineEndOf(text: string): '\r\n' | '\n' {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

export function byteLength(text: string): number {
  return Buffer.byteLength(text);
}

/** Never cuts through a character: some services refuse half of an emoji. */
export function truncate(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text
    .slice(0, length - 1)
    .replace(/[\ud800-\udbff]$/, '')
    .trimEnd()}…`;
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** `addition` on lines of its own at the end of `text`, with the text's own line ends. */
export function appendLines(text: string, addition: string): string {
  const opening = text === '' || text.endsWith('\n') ? '' : '\n';
  return text + `${opening}${addition.trimEnd()}\n`.replace(/\r?\n/g, lineEndOf(text));
}
