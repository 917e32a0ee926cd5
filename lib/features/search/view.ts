import { withoutHidden } from '@/lib/access/names';
import { wholeNumber, type ViewRequest } from '@/lib/access/view';
import type { Viewer } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import type { Search } from '@/lib/contract/views/files';
import { visibleProposals } from '@/lib/features/learning/visibility';
import { listedRunsOf } from '@/lib/features/workflows/listed-runs';
import { search, searchableRecord, type Searchable } from './search';

function searchableLedgers(brain: Brain, viewer: Viewer): Searchable[] {
  const shown = (text = '') => withoutHidden(brain, viewer, text);
  return [
    ...listedRunsOf(brain).map(({ id, workflow, outcome }) =>
      searchableRecord('run', id, id, `A run of ${workflow}: ${outcome ?? 'under way'}`),
    ),
    ...visibleProposals(brain, viewer).map(({ id, pattern, change, target }) =>
      searchableRecord('proposal', id, shown(pattern), shown(change ?? target)),
    ),
  ];
}

export function searchView({ brain, viewer, query }: ViewRequest): Search {
  const limit = Math.min(wholeNumber(query, 'limit', 20), 100);
  return {
    results: search(brain, viewer, query.get('q') ?? '', limit, searchableLedgers(brain, viewer)),
  };
}
