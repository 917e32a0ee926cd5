import { stemmer as englishStem } from '@orama/stemmers/english';
import { stemmer as frenchStem } from '@orama/stemmers/french';
import { memoize } from '../memoize';
import { simplify, UNSPACED } from '../text/spelling';

const LIGATURES: Record<string, string> = { œ: 'oe', æ: 'ae', ß: 'ss' };
/** In scripts that put no space between words, each character counts as one. */
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, 'gu');
const PLAIN_WORD = /[a-z0-9]+/g;
const SHORTEST_STEMMED = 4;
const LONGEST_STEMMED = 40;

/** The words of a text, in order: in lower case, with no accent and no ligature. */
export function wordsIn(text: string): string[] {
  const plain = simplify(text).replace(/[œæß]/g, (letter) => LIGATURES[letter] ?? letter);
  return plain.match(/[^\0-\x7f\u2000-\u206f«»]/.test(plain) ? WORD : PLAIN_WORD) ?? [];
}

/** The words of a text as they are written, with their places. */
export const writtenWordsIn = (text: string) => text.matchAll(WORD);

/**
 * A word, then its French and English stems. Two words match if they share a form, so nobody has to
 * tell which language a note is in. The French stemmer expects accents, hence the cut of "ee".
 */
export function formsOf(word: string): string[] {
  const isStemmed = word.length >= SHORTEST_STEMMED && word.length <= LONGEST_STEMMED;
  return !isStemmed || /[^a-z]/.test(word) ? [word] : stemmed(word);
}

const stemmed = memoize(
  (word) => [...new Set([word, frenchStem(word).replace(/(?<=...)e+$/, ''), englishStem(word)])],
  100_000,
);

/** One token for a whole name, however it is punctuated. The sign is a letter that no word has. */
export const nameToken = (name: string) => `ǂ${wordsIn(name).join('')}`;
