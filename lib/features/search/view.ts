import { wholeNumber, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import type { Search } from '@/lib/contract/views/files';
import { seenProposals } from '@/lib/features/learning/visibility';
import { seenRuns } from '@/lib/features/workflows/seen-runs';
import { search, searchableRecord, sieveFor, type Searchable } from './search';

function searchableLedgers(reader: Reader, query: string): Searchable[] {
  const mayMatch = sieveFor(query);
  return [
    ...[...seenRuns(reader)]

      .map(
        ({ id, workflow, outcome }) =>
          [id, `A run of ${workflow}: ${outcome ?? 'under way'}`] as const,
      )
      .filter(mayMatch)
      .map(([id, text]) => searchableRecord('run', id, id, text)),
    ...seenProposals(reader)
      .map(({ id, pattern, change, target }) => [id, pattern, change ?? target ?? ''] as const)
      .filter(mayMatch)
      .map((texts) => searchableRecord('proposal', ...texts)),
  ];
}

export function searchView(request: ViewRequest): Search {
  const { query } = request;
  const limit = Math.min(wholeNumber(query, 'limit', 20), 100);
  return {
    results: search(
      request,
      query.get('q') ?? '',
      limit,
      query.get('files') === '1' ? [] : searchableLedgers(request, query.get('q') ?? ''),
    ),
  };
}
