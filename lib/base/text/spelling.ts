/** Lower case without accents: the form in which people expect two spellings to match. */
export function simplify(text: string): string {
  const lower = text.toLowerCase();
  return /[\u0080-\uffff]/.test(lower) ? lower.normalize('NFKD').replace(/\p{M}/gu, '') : lower;
}

/** Lower case, hyphenated, without accents: an anchor, or a safe file name. */
export function slug(text: string): string {
  return simplify(text)
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
}

/** The scripts that put no space between words, for a pattern. */
export const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
