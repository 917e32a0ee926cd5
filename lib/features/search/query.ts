import { stopwords as english } from '@orama/stopwords/english';
import { stopwords as french } from '@orama/stopwords/french';
import { formsOf, nameToken, wordsIn } from '@/lib/base/search/words';

const STOP_WORDS = [french, english].map((list) => new Set(list.flatMap(wordsIn)));
const MOST_TERMS = 32;
const MOST_PHRASES = 4;
/** Up to this many words are keywords, each of which may be only the start of a word. */
const MOST_KEYWORDS = 3;
const QUOTED = /["“«]([^"“”«»]+)["”»]/g;
/** Such as `SH-7`, `brain_search`, `getUser` or `wiki/cart.md`. */
const IDENTIFIER = /^\S*(?:[\p{L}\p{N}][-_./:#]+[\p{L}\p{N}]|\d|\p{Ll}\p{Lu})\S*$/u;

export interface Term {
  word: string;
  /** The word and its stems, or else the words that it may be a slip for. */
  forms: Set<string>;
  /** It also finds the words that start with it. */
  isPrefix: boolean;
  /** It is so common in its language that it finds nothing alone, and only helps to rank. */
  isStop: boolean;
  isSlip?: boolean;
}

export interface Query {
  terms: Term[];
  /** Each must stand in a result, word for word. */
  phrases: string[][];
  /** The whole query, if it looks like one. What holds it word for word comes first. */
  identifier: string[] | undefined;
  /** What has the whole query as its name comes before all else. */
  name: string;
}

export function parseQuery(text: string): Query {
  const all = wordsIn(text);
  const words = [...new Set(all)].slice(0, MOST_TERMS);
  // "car" and "son" are stop words in French alone, so the language with more of them decides.
  const counts = STOP_WORDS.map((list) => words.filter((word) => list.has(word)).length);
  const lists = STOP_WORDS.filter((_, at) => counts[at] === Math.max(...counts));
  const identifier = IDENTIFIER.test(text.trim()) ? all.slice(0, MOST_TERMS) : undefined;
  // The last of a few keywords may be half typed.
  const typing = words.length <= MOST_KEYWORDS && /[\p{L}\p{N}]$/u.test(text) && all.at(-1);
  const isStop = (word: string) => word !== typing && lists.some((list) => list.has(word));
  const hasOthers = !words.every(isStop);
  const phrases = [...text.matchAll(QUOTED)].map(([, phrase = '']) =>
    wordsIn(phrase).slice(0, MOST_TERMS),
  );
  const quoted = new Set(phrases.flat());
  return {
    terms: words.map((word) => ({
      word,
      forms: new Set(formsOf(word)),
      isPrefix: words.length <= MOST_KEYWORDS && !quoted.has(word),
      isStop: hasOthers && isStop(word),
    })),
    phrases: phrases.filter(({ length }) => length > 0).slice(0, MOST_PHRASES),
    identifier,
    name: nameToken(all.slice(0, MOST_TERMS).join(' ')),
  };
}

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

/** The words that differ by one letter, added, dropped, changed or swapped with the next. */
export function slipsOf(word: string): string[] {
  if (!/^[a-z]{4,30}$/.test(word)) return [];
  return [...word, ''].flatMap((letter, at) => {
    const [before, after] = [word.slice(0, at), word.slice(at + 1)];
    return [
      before + after,
      before + after.charAt(0) + letter + after.slice(1),
      ...LETTERS.flatMap((other) => [before + other + letter + after, before + other + after]),
    ];
  });
}

/** How well a word of a text answers a term, from 0 to 1. */
export function likeness({ word, forms, isPrefix, isStop }: Term, written: string): number {
  if (written === word) return 1;
  if (isStop) return 0;
  if (formsOf(written).some((form) => forms.has(form))) return 0.85;
  return isPrefix && written.startsWith(word) ? 0.6 : 0;
}

/** Whether these words have the phrase, word for word. */
export const holds = (words: string[], phrase: string[]) =>
  ` ${words.join(' ')} `.includes(` ${phrase.join(' ')} `);
