import { wholeNumber, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { say, type Worded } from '@/lib/contract/message';
import type { Search } from '@/lib/contract/views/files';
import { proposalWords } from '@/lib/features/learning/proposal';
import { seenProposals } from '@/lib/features/learning/visibility';
import { seenRuns } from '@/lib/features/workflows/seen-runs';
import { search, searchableRecord, sieveFor, type Searchable } from './search';

function searchableLedgers(reader: Reader, query: string): Searchable[] {
  const mayMatch = sieveFor(query);
  return [
    ...[...seenRuns(reader)]

      .map(
        ({ id, workflow, outcome }) =>
          [
            id,
            say('search.run', {
              workflow,
              outcome: outcome ?? 'running',
            }),
          ] as const,
      )
      .filter(([id, text]) => mayMatch([id, String(text)]))
      .map(([id, text]) => searchableRecord('run', id, id, text)),
    ...seenProposals(reader)
      .map(({ id, pattern, change, target }) => [id, pattern, change ?? target ?? ''] as const)
      .filter(mayMatch)
      .map((texts) => searchableRecord('proposal', ...texts)),
  ];
}

export function searchView(request: ViewRequest): Worded<Search> {
  const { query } = request;
  const limit = Math.min(wholeNumber(query, 'limit', 20), 100);
  const words = query.get('q') ?? '';
  const ledgers = query.get('files') === '1' ? [] : searchableLedgers(request, words);
  const results = search(request, words, limit, ledgers);
  return {
    results: results.map((result) =>
      result.kind === 'proposal'
        ? { ...result, title: proposalWords(request.brain, result.id, String(result.title)) }
        : result,
    ),
  };
}
