import { simplify, UNSPACED } from './spelling';

/** A word, or a sign that is no mark of Markdown. */
const TOKEN = new RegExp(
  String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+|[^\s*_\x60~#|\\[\]"«»“”]`,
  'gu',
);
/** What starts a line of a list or a quotation, a dash that stands alone, and a link's target. */
const LAYOUT =
  /^[ \t>]*(?:(?:[-+]|\d+[.)])[ \t]+)?(?:\[[ x]\])?|(?<=\s)[-–—]+(?=\s)|\]\([^()\n]*\)/gm;
const ALIKE: Record<string, string> = { œ: 'oe', æ: 'ae', '’': "'", '‘': "'", '–': '-', '—': '-' };

export interface Token {
  /** In lower case, with no accent. */
  plain: string;
  start: number;
  end: number;
}

/** The words and signs of a text, with their places, whatever its layout. */
export function tokensIn(text: string): Token[] {
  const bare = text.replace(LAYOUT, (marks) => ' '.repeat(marks.length));
  return [...bare.matchAll(TOKEN)].map(({ 0: written, index }) => ({
    plain: simplify(written).replace(/[œæ’‘–—]/g, (each) => ALIKE[each] ?? each),
    start: index,
    end: index + written.length,
  }));
}

/** Each index at which `wanted` starts among `tokens`. */
export function placesOf(wanted: Token[], tokens: Token[]): number[] {
  if (wanted.length === 0) return [];
  return [...tokens.keys()].filter((at) =>
    wanted.every(({ plain }, offset) => tokens[at + offset]?.plain === plain),
  );
}

/** Whoever quotes may cut a sentence short, and end it with a stop of their own. */
export const quotedTokens = (quote: string) => tokensIn(quote.replace(/^[\s.…]+|[\s.…,;:]+$/g, ''));

/** Where a text has the quoted words, blind to white space, case, accents and Markdown's marks. */
export function findQuote(text: string, quote: string): number | undefined {
  const wanted = quotedTokens(quote);
  if (!wanted.some(({ plain }) => /[\p{L}\p{N}]/u.test(plain))) return undefined;
  const tokens = tokensIn(text);
  return tokens[placesOf(wanted, tokens)[0] ?? -1]?.start;
}
