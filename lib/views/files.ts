import type { Brain } from '@/lib/brain/brain';
import { parseDocument, syntaxDiagnostics } from '@/lib/brain/documents';
import { MARKDOWN_FILE, YAML_FILE } from '@/lib/brain/paths';
import { Refusal } from '@/lib/contract/errors';
import type { FileView, Search } from '@/lib/contract/views/files';
import { visibleProposals } from '@/lib/learning/access';
import { textFor } from '@/lib/policy/folding';
import { withoutHidden } from '@/lib/policy/names';
import { mayEdit, readableFile } from '@/lib/policy/policy';
import type { Viewer } from '@/lib/policy/viewer';
import { listedRunsOf } from '@/lib/runs/overview';
import { search, searchableRecord, type Searchable } from '@/lib/search/search';
import { wholeNumber, type ViewRequest } from './view';

export function fileView({ brain, viewer, id }: ViewRequest): FileView {
  const file = readableFile(brain, viewer, id);
  const { path, problem, revision } = file;
  if (problem) {
    throw new Refusal(problem.code === 'too_large' ? 'too_large' : 'unavailable', problem.message);
  }
  const content = textFor(brain, viewer, file);
  const parsed = MARKDOWN_FILE.test(path) || YAML_FILE.test(path);
  return {
    path,
    content,
    revision,
    editable: mayEdit(brain, viewer, path),
    diagnostics: parsed ? syntaxDiagnostics(file, parseDocument({ path, text: content })) : [],
  };
}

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
