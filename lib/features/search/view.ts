import { wholeNumber, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import type { Search } from '@/lib/contract/views/files';
import { seenProposals } from '@/lib/features/learning/visibility';
import { seenRuns } from '@/lib/features/workflows/seen-runs';
import { search, searchableRecord, type Searchable } from './search';

function searchableLedgers(reader: Reader): Searchable[] {
  return [
    ...seenRuns(reader).map(({ id, workflow, outcome }) =>
      searchableRecord('run', id, id, `A run of ${workflow}: ${outcome ?? 'under way'}`),
    ),
    ...seenProposals(reader).map(({ id, pattern, change, target }) =>
      searchableRecord('proposal', id, pattern, change ?? target ?? ''),
    ),
  ];
}

export function searchView(request: ViewRequest): Search {
  const { query } = request;
  const limit = Math.min(wholeNumber(query, 'limit', 20), 100);
  return {
    results: search(request, query.get('q') ?? '', limit, searchableLedgers(request)),
  };
}
