import distance from 'damerau-levenshtein';
import { simplify } from './spelling';

/** No keyword is longer, and comparing costs as much as the text is long. */
const LONGEST_KEYWORD = 60;

/** The words of a text, in lower case, without accents, punctuation or invisible characters. */
export function wordsOf(text: string): string[] {
  return (
    simplify(text)
      .replace(/\p{Cf}/gu, '')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** The form in which `Waiting human`, `“waiting-human”` and `waiting_human.` are the same word. */
export function keyword(text: string | undefined): string {
  return wordsOf(text ?? '').join('_');
}

/** Whether `written` is `known`, but for one letter added, dropped, changed or swapped. */
export function resembles(written: string, known: string): boolean {
  if (written.length > LONGEST_KEYWORD) return false;
  const [a, b] = [wordsOf(written).join(''), wordsOf(known).join('')];
  if (a === b) return true;
  return b.length >= 4 && Math.abs(a.length - b.length) <= 1 && distance(a, b).steps <= 1;
}

/** Words in their own right that are one letter away from a key of ours. */
const OTHER_WORDS = /^(preview|steps|item|stats|state|entries|folder|filed|files|closed_by)$/;

/**
 * The known word that `written` is a mistake for. In a short word a changed letter usually makes
 * another word, as `date` is to `gate`, so that does not count.
 */
export function meantBy(written: string, known: readonly string[]): string | undefined {
  const word = keyword(written);
  const letters = (text: string) => text.split('').sort().join('');
  const isOtherWord = (name: string) =>
    OTHER_WORDS.test(word) ||
    (name.length <= 5 && name.length === word.length && letters(name) !== letters(word));
  return (
    known.find((name) => keyword(name) === word) ??
    known.find((name) => resembles(word, name) && !isOtherWord(name))
  );
}
