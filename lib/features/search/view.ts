import { proposalWords, seenProposals } from '@/lib/access/records/seen-proposals';
import { runsWithWords, seenRun, seenRuns } from '@/lib/access/records/seen-runs';
import { wholeNumber, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { termsOf } from '@/lib/base/text/spelling';
import { matching } from '@/lib/brain/selected-list';
import { say, type Translatable } from '@/lib/contract/message';
import type { Search } from '@/lib/contract/views/files';
import { search, searchableRecord, sieveFor, type Searchable } from './search';

const MOST_RESULTS = 100;
/** The index holds what was typed for a run. Its workflow's title is matched in this many of the newest. */
const RUNS_FOUND_BY_TITLE = 50;

function searchableRuns(reader: Reader, query: string): Searchable[] {
  const found = [
    ...seenRuns(reader).slice(0, RUNS_FOUND_BY_TITLE),
    ...runsWithWords(reader, termsOf(query)).slice(0, MOST_RESULTS),
  ];
  const mayMatch = sieveFor(query);
  return [...new Map(found.map((run) => [run.id, run])).values()].flatMap(
    ({ id, workflow, outcome = 'running', startedAt }) => {
      const text = say('search.run', { workflow, outcome });
      const name = seenRun(reader, id)?.title ?? workflow;
      return mayMatch([id, name, String(text)])
        ? { ...searchableRecord('run', id, name, text), time: startedAt }
        : [];
    },
  );
}

function searchableProposals(reader: Reader, query: string): Searchable[] {
  return seenProposals(reader, matching('words', termsOf(query), 'createdAt DESC, id'))
    .slice(0, MOST_RESULTS)
    .map(({ id, pattern, change, target }) => [id, pattern, change ?? target ?? ''] as const)
    .filter(sieveFor(query))
    .map((texts) => searchableRecord('proposal', ...texts));
}

export function searchView(request: ViewRequest): Translatable<Search> {
  const { query } = request;
  const limit = Math.min(wholeNumber(query, 'limit', 20), MOST_RESULTS);
  const words = query.get('q') ?? '';
  const ledgers =
    query.get('files') === '1' || termsOf(words).length === 0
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
