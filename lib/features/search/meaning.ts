import { seenNearest } from '@/lib/access/records/seen-words';
import type { Reader } from '@/lib/access/viewer';
import { maskText } from '@/lib/base/secrets/mask';
import type { Nearest } from '@/lib/brain/meaning-index';
import type { Corpus } from './corpus';
import type { Query } from './query';
import type { Ranked } from './rank';

/** The first letters that someone types mean nothing yet. */
const SHORTEST_QUERY = 3;
const MOST_NEAR = 30;
/**
 * Unrelated texts have a cosine of 0.1 with one model and 0.7 with another. So a document is near
 * if it is this share of the way from the median document to a perfect match.
 */
const LEAST_LEAD = 0.2;
/** Among fewer, as under a filter, the median may be the answer. The farthest passage stands in. */
const FEW_DOCUMENTS = 5;
/** The usual constant of reciprocal rank fusion. */
const DAMPING = 60;

const shareOf = (place: number) => 1 / (DAMPING + place + 1);

/** The documents that stand out by their meaning, nearest first, and the keys of all that were compared. */
function rankByMeaning(corpora: Corpus[], nearest: [number, Nearest][][]) {
  const all = corpora.flatMap((corpus, at) =>
    (nearest[at] ?? []).map(([document, { passage, similarity }]): Ranked => ({
      key: `${at}:${document}`,
      exactness: 0,
      score: similarity,
      time: 0,
      open: () => corpus.open(document, passage),
    })),
  );
  all.sort((a, b) => b.score - a.score);
  const usual =
    all.length < FEW_DOCUMENTS
      ? Math.min(...nearest.flat().map(([, { least }]) => least))
      : (all[all.length >> 1]?.score ?? 0);
  const near = all
    .slice(0, MOST_NEAR)
    .filter(({ score }) => score > usual + LEAST_LEAD * (1 - usual));
  return { near, compared: new Set(all.map(({ key }) => key)) };
}

/** Fuses the ranking by words with one by meaning. What is exact stays first, and a phrase stays required. */
export function withMeaning(
  reader: Reader,
  { text, query, mayWait }: { text: string; query: Query; mayWait: boolean },
  corpora: Corpus[],
  byWords: Ranked[],
): Ranked[] {
  if (text.trim().length < SHORTEST_QUERY) return byWords;
  const nearest = seenNearest(reader, corpora, maskText(text.trim()), mayWait);
  const { near, compared } = rankByMeaning(corpora, nearest);
  if (near.length === 0) return byWords;

  const fused = new Map(
    byWords.map((each, place) => {
      // Kernel text and records have no vector, and would otherwise sink below all that has one.
      const votes = !compared.has(each.key) && place < near.length ? 2 : 1;
      return [each.key, { ...each, place, score: votes * shareOf(place) }];
    }),
  );
  const isQuoting = query.phrases.length > 0;
  for (const [place, each] of near.entries()) {
    const known = fused.get(each.key);
    if (known) {
      known.score += shareOf(place);
      if (place < known.place && !known.exactness && !isQuoting) known.open = each.open;
    } else if (!isQuoting) fused.set(each.key, { ...each, place, score: shareOf(place) });
  }
  return [...fused.values()].sort((a, b) => b.exactness - a.exactness || b.score - a.score);
}
