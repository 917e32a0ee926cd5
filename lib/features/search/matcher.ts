import { holds, likeness, parseQuery, type Term } from './query';

const isNumber = (word: string) => /^\d+$/.test(word);

/** A number must be whole: 17 is not looked for in 170. */
const answers = (term: Term, word: string) =>
  isNumber(term.word) ? word === term.word : word.includes(term.word) || likeness(term, word) > 0;

/**
 * For a box that narrows a list, where nothing is ranked. A text must have each word of the query, in
 * any order: the word, another form of it, or a word that holds it. Even "on" and "off" count.
 */
export function matcherOf(text: string) {
  const { terms, phrases } = parseQuery(text);
  const required = terms.map((term) => ({ ...term, isStop: false }));
  const matches = (words: string[]) =>
    required.every((term) => words.some((word) => answers(term, word))) &&
    phrases.every((phrase) => holds(words, phrase));
  // For `withEach`, which rules out most rows before any is read.
  const needs = terms.map(({ word, forms }) => (isNumber(word) ? [` ${word} `] : [word, ...forms]));
  return { terms, matches, needs };
}
