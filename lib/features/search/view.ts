import type { View } from '@/lib/access/feature';
import { seenEmbedding } from '@/lib/access/records/seen-words';
import { timeZoneOf, wholeNumber } from '@/lib/access/view';
import { seesSessions } from '@/lib/access/viewer';
import { parseFilter } from './filter';
import { search } from './search';

const MOST_RESULTS = 100;
const LONGEST_QUERY = 1000;
/** Most brains are indexed in this time. Past it, a page shows what there is, and the progress. */
const PATIENCE_MS = 3000;

export const searchView: View<'search'> = (request) => {
  const { brain, viewer, query } = request;
  const { results, progress } = search(request, (query.get('q') ?? '').slice(0, LONGEST_QUERY), {
    limit: Math.min(wholeNumber(query, 'limit', 20), MOST_RESULTS),
    withLedgers: query.get('files') !== '1',
    withSaid: query.get('files') !== '1',
    filter: parseFilter(Object.fromEntries(query), timeZoneOf(query)),
    patienceMs: PATIENCE_MS,
  });
  return {
    results: results.map(({ passage: _passage, ...result }) => result),
    indexing: progress ?? null,
    embedding: seenEmbedding(request),
    leftOut: seesSessions(viewer) && brain.hasFolder('vie') ? ['vie/'] : [],
  };
};
