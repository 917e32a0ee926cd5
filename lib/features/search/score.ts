import { sumOf } from '@/lib/base/lists';
import { likeness, type Term } from './query';

const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.6;
/** Two words of the query count as a pair if they stand this close. */
const NEAR = 3;
const PAIR_WEIGHT = 0.4;

/** A term with how rare it is among the passages that the viewer may find. */
export interface Weighed extends Term {
  weight: number;
}

export const rarity = (holders: number, total: number) =>
  Math.log(1 + (Math.max(0, total - holders) + 0.5) / (holders + 0.5));

/** BM25's curve: each further occurrence adds less, and a long text needs more of them. */
export function saturated(count: number, relativeLength: number): number {
  const length = 1 - LENGTH_WEIGHT + LENGTH_WEIGHT * relativeLength;
  return (count * (SATURATION + 1)) / (count + SATURATION * length);
}

/** Scores texts for one query: BM25, and a bonus for each pair of its words that stand close together. */
export function scorerOf(terms: Weighed[]) {
  const answers = new Map<string, { term: Weighed; likeness: number } | null>();
  function termFor(word: string) {
    let best = answers.get(word);
    if (best !== undefined) return best;
    best = null;
    for (const term of terms) {
      const like = likeness(term, word);
      if (like > (best?.likeness ?? 0)) best = { term, likeness: like };
    }
    answers.set(word, best);
    return best;
  }

  function score(words: string[], usualLength: number): number {
    const counts = new Map<Weighed, number>();
    const pairs = new Map<string, number>();
    let last: { term: Weighed; at: number } | undefined;
    words.forEach((word, at) => {
      const { term, likeness = 0 } = termFor(word) ?? {};
      if (!term) return;
      counts.set(term, (counts.get(term) ?? 0) + likeness);
      if (term.isStop) return;
      if (last && last.term !== term && at - last.at <= NEAR)
        pairs.set(
          [term.word, last.term.word].sort().join(),
          Math.min(term.weight, last.term.weight),
        );
      last = { term, at };
    });
    let sum = 0;
    for (const [{ weight }, count] of counts)
      sum += weight * saturated(count, words.length / usualLength);
    for (const weight of pairs.values()) sum += PAIR_WEIGHT * weight;
    return sum;
  }
  const total = sumOf(terms, ({ weight, isStop }) => (isStop ? 0 : weight));
  /** How much of the query these words answer, from 0 to 1. */
  function share(words: string[]): number {
    const found = new Set(words.flatMap((word) => termFor(word)?.term ?? []));
    return sumOf([...found], ({ weight, isStop }) => (isStop ? 0 : weight)) / total;
  }
  return { score, share, isMarked: (word: string) => termFor(word)?.term.isStop === false };
}

export type Scorer = ReturnType<typeof scorerOf>;
