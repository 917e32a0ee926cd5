import { LRUCache } from 'lru-cache';
import { nameToken, wordsIn } from '@/lib/base/search/words';
import { ROWS_PER_DOCUMENT } from '@/lib/brain/word-index';
import { completeCommonWords, documentOf, exactRowsIn, lookUp, type Matches } from './candidates';
import type { Corpus, LooseRecord, Opened } from './corpus';
import { holds, likeness, type Query, type Term } from './query';
import { rarity, saturated, scorerOf, type Scorer, type Weighed } from './score';

const USUAL_PASSAGE = 100;
const USUAL_TITLE = 8;
/** Beside the best passage, which counts once. A title has its full weight if it answers the whole query. */
const TITLE_WEIGHT = 2.5;
const DOCUMENT_WEIGHT = 0.3;
const STOP_WORD_WEIGHT = 0.4;
const SLIP_WEIGHT = 0.6;
/** How many passages are read and scored, beyond one for each result. */
const SCORED = 40;
const SCORED_PER_DOCUMENT = 4;

export interface Ranked {
  /** Tells it from the other results of one search. */
  key: string;
  /** 2 if the query is its name, 1 if it holds the identifier that was asked for. These come first. */
  exactness: number;
  score: number;
  time: number;
  open(): Opened | undefined;
}

type Found = { term: Weighed; matches: Matches }[];

const byMerit = (a: Ranked, b: Ranked) =>
  b.exactness - a.exactness || b.score - a.score || b.time - a.time;

const add = (sums: Map<number, number>, key: number, value: number) =>
  sums.set(key, (sums.get(key) ?? 0) + value);

/** A first guess from the index alone, by which words each passage and its title have. */
function likeliestRows(corpus: Corpus, found: Found, query: Query, most: number) {
  const { named, identified, quoted } = exactRowsIn(corpus, query);
  const exactness = new Map<number, number>();
  const rows = new Map<number, number>();
  const titles = new Map<number, number>();
  const documents = new Map<number, number>();
  const usualSize = corpus.passages / corpus.documents;
  for (const { term, matches } of found) {
    const counts = new Map<number, number>();
    for (const row of matches.passages) {
      add(rows, row, term.weight);
      add(counts, documentOf(row), 1);
    }
    for (const [document, count] of counts) {
      const size = (corpus.find(document)?.passages ?? 1) / usualSize;
      add(documents, document, DOCUMENT_WEIGHT * term.weight * saturated(count, size));
    }
    for (const row of matches.titles) {
      add(titles, documentOf(row), (TITLE_WEIGHT / 2) * term.weight);
      add(rows, row, 0);
    }
  }
  for (const [level, exact] of [identified, named].entries())
    for (const row of exact) {
      exactness.set(documentOf(row), level + 1);
      add(rows, row, level === 0 ? Infinity : 0);
    }
  for (const row of quoted ?? []) add(rows, row, 0);

  const guesses = [];
  for (const [row, own] of rows) {
    if (quoted && !quoted.has(row)) continue;
    const document = documentOf(row);
    const guess = own + (titles.get(document) ?? 0) + (documents.get(document) ?? 0);
    guesses.push({ row, document, guess, exactness: exactness.get(document) ?? 0 });
  }
  const taken = new Map<number, number>();
  const likeliest = [];
  for (const each of guesses.sort((a, b) => b.exactness - a.exactness || b.guess - a.guess || 0)) {
    if (likeliest.length >= most + SCORED && taken.size >= most) break;
    if ((add(taken, each.document, 1).get(each.document) ?? 0) <= SCORED_PER_DOCUMENT)
      likeliest.push({ ...each, base: documents.get(each.document) ?? 0 });
  }
  return likeliest;
}

function rankCorpus(
  corpus: Corpus,
  at: number,
  likeliest: ReturnType<typeof likeliestRows>,
  { score, share }: Scorer,
) {
  if (likeliest.length === 0) return [];
  const passages = corpus.rows.words(
    'passages',
    likeliest.map(({ row }) => row),
  );
  const titles = corpus.rows.words(
    'titles',
    likeliest.map(({ document }) => document * ROWS_PER_DOCUMENT),
  );
  const best = new Map<number, Ranked>();
  for (const { row, document, exactness, base } of likeliest) {
    const [title = [], words = []] = [titles.get(document * ROWS_PER_DOCUMENT), passages.get(row)];
    // A title with one word of a question must not beat a passage that has all of them.
    const ofTitle = TITLE_WEIGHT * score(title, USUAL_TITLE) * share(title);
    const total = base + ofTitle + score(words, USUAL_PASSAGE);
    if (total <= (best.get(document)?.score ?? -1)) continue;
    best.set(document, {
      key: `${at}:${document}`,
      exactness,
      score: total,
      time: corpus.find(document)?.time ?? 0,
      open: () => corpus.open(document, row % ROWS_PER_DOCUMENT),
    });
  }
  return [...best.values()];
}

const recordWords = new LRUCache<string, string[]>({ max: 2000, memoMethod: wordsIn });
function rankRecord(record: LooseRecord, query: Query, { score, isMarked }: Scorer): Ranked[] {
  const { name = '', text, time = 0, described } = record;
  const words = recordWords.memo(text);
  if (!words.some(isMarked) || !query.phrases.every((phrase) => holds(words, phrase))) return [];
  const isNamed = [name, described.id].some((each) => nameToken(each) === query.name);
  return [
    {
      key: `${described.kind}:${described.id}`,
      exactness: isNamed ? 2 : Number(!!query.identifier && holds(words, query.identifier)),
      // A record is short, which would otherwise put a workflow's many runs above the workflow.
      score:
        TITLE_WEIGHT * score(wordsIn(name), USUAL_TITLE) +
        score(words, Math.min(words.length, USUAL_PASSAGE)),
      time,
      open: () => record,
    },
  ];
}

/**
 * The best documents, each by its best passage, its title and the whole of it. Every figure comes
 * from what the viewer may find, so that hidden text cannot even move a result.
 */
export function rank(query: Query, corpora: Corpus[], records: LooseRecord[], most: number) {
  const total = corpora.reduce((sum, { passages }) => sum + passages, records.length);
  const inRecords = (term: Term) =>
    records.filter(({ text }) => recordWords.memo(text).some((word) => likeness(term, word)))
      .length;
  const looked = query.terms
    .filter(({ isStop }) => !isStop)
    .map((each) => {
      const { term, matches } = lookUp(corpora, each, (tried) => inRecords(tried) > 0);
      const holders = matches.reduce((sum, { count }) => sum + count, inRecords(term));
      const weight = rarity(holders, total) * (term.isSlip ? SLIP_WEIGHT : 1);
      return { term: { ...term, weight }, matches };
    });
  const stops = query.terms.flatMap((term) =>
    term.isStop ? { ...term, weight: STOP_WORD_WEIGHT } : [],
  );
  const scorer = scorerOf([...looked.map(({ term }) => term), ...stops]);
  const ranked = corpora.flatMap((corpus, at) => {
    const found = looked.flatMap(({ term, matches }) =>
      matches[at] ? { term, matches: matches[at] } : [],
    );
    completeCommonWords(corpus, found);
    return rankCorpus(corpus, at, likeliestRows(corpus, found, query, most), scorer);
  });
  ranked.push(...records.flatMap((record) => rankRecord(record, query, scorer)));
  return { ranked: ranked.sort(byMerit), scorer };
}
