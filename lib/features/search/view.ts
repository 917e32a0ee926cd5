import { seenRun, seenRuns } from '@/lib/access/records/seen-runs';
import { wholeNumber, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { groupBy } from '@/lib/base/lists';
import { simplify, termsOf } from '@/lib/base/text/spelling';
import { say, type Translatable } from '@/lib/contract/message';
import type { Search } from '@/lib/contract/views/files';
import { proposalWords } from '@/lib/features/learning/proposal';
import { seenProposals } from '@/lib/features/learning/visibility';
import { search, searchableRecord, sieveFor, type Searchable } from './search';
import { occurrences } from './word-index';

const MOST_RESULTS = 100;
/** A run's name is in its log, so older runs are found by their id and their workflow alone. */
const RUNS_FOUND_BY_NAME = 300;

/**
 * The runs of a workflow that ended alike differ only in their ids and names. Of those that match
 * the query alike, only the newest can be results.
 */
function searchableRuns(reader: Reader, query: string): Searchable[] {
  const terms = termsOf(query);
  const runs = seenRuns(reader);
  const nameOf = (id: string) => seenRun(reader, id)?.title;
  const names = new Map(runs.slice(0, RUNS_FOUND_BY_NAME).map(({ id }) => [id, nameOf(id)]));
  const alike = groupBy(runs, ({ id, workflow, outcome }) => {
    const name = simplify(`${id} ${names.get(id) ?? ''}`);
    return `${terms.map((term) => occurrences(name, term)).join()} ${outcome} ${workflow}`;
  });
  const mayMatch = sieveFor(query);
  return [...alike.values()]
    .flatMap((group) => group.slice(0, MOST_RESULTS))
    .flatMap(({ id, workflow, outcome = 'running', startedAt }) => {
      const text = say('search.run', { workflow, outcome });
      const name = names.get(id) ?? '';
      if (!mayMatch([id, name, String(text)])) return [];
      const record = searchableRecord('run', id, name, text);
      const describe = () => ({ ...record.describe(), title: nameOf(id) ?? workflow });
      return { ...record, describe, time: startedAt };
    });
}

function searchableProposals(reader: Reader, query: string): Searchable[] {
  return seenProposals(reader)
    .map(({ id, pattern, change, target }) => [id, pattern, change ?? target ?? ''] as const)
    .filter(sieveFor(query))
    .map((texts) => searchableRecord('proposal', ...texts));
}

export function searchView(request: ViewRequest): Translatable<Search> {
  const { query } = request;
  const limit = Math.min(wholeNumber(query, 'limit', 20), MOST_RESULTS);
  const words = query.get('q') ?? '';
  const ledgers =
    query.get('files') === '1'
      ? []
      : [...searchableRuns(request, words), ...searchableProposals(request, words)];
  const results = search(request, words, limit, ledgers);
  return {
    results: results.map((result) =>
      result.kind === 'proposal'
        ? { ...result, title: proposalWords(request.brain, result.id, String(result.title)) }
        : result,
    ),
  };
}
