import type { Reader } from '@/lib/access/viewer';
import { maskText } from '@/lib/base/secrets/mask';
import { simplify, termsOf } from '@/lib/base/text/spelling';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { simplifiedBody } from '@/lib/brain/documents';
import { isManifestPath, sessionIdOf } from '@/lib/brain/manifests';
import { MARKDOWN_FILE, stem, YAML_FILE } from '@/lib/brain/paths';
import { agentAt, describeAgent } from '@/lib/brain/roster';
import type { SearchResult } from '@/lib/contract/views/files';
import { isWorkflowPath } from '@/lib/features/workflows/workflows';
import { excerpt, rank, type Candidate } from './rank';

/** A result, before it is ranked. */
export interface Searchable extends Candidate {
  describe(): Omit<SearchResult, 'excerpt'>;
  /** The text that `body` is the simplified form of. */
  text(): string;
}

/** Something of a ledger, which is found by its words and has no file to open. */
export function searchableRecord(
  kind: SearchResult['kind'],
  id: string,
  title: string,
  text: string,
): Searchable {
  // With no name bonus, a workflow's many runs rank below the workflow itself.
  return {
    name: '',
    summary: simplify(`${id} ${title}`),
    body: simplify(text),
    text: () => text,
    describe: () => ({ kind, id, title, path: null }),
  };
}

function describeFile(brain: Brain, file: BrainFile): Omit<SearchResult, 'excerpt'> {
  const { path } = file;
  const agent = agentAt(brain, path);
  if (agent) return { kind: 'agent', id: agent.id, title: agent.id, path };
  if (isManifestPath(brain, path)) {
    return { kind: 'manifest', id: sessionIdOf(path), title: sessionIdOf(path), path };
  }
  if (isWorkflowPath(path)) {
    return { kind: 'workflow', id: stem(path), title: stem(path), path };
  }
  return { kind: 'note', id: path, title: path, path };
}

function searchableFile(brain: Brain, file: BrainFile): Searchable {
  const agent = agentAt(brain, file.path);
  return {
    name: simplify(isManifestPath(brain, file.path) ? sessionIdOf(file.path) : stem(file.path)),
    summary: simplify(agent ? describeAgent(brain, agent) : file.path),
    body: simplifiedBody(file),
    text: () => maskText(file.text),
    describe: () => describeFile(brain, file),
  };
}

/** Ranks only what the viewer may read, so that hidden text cannot even move a result. */
export function search(
  { brain }: Reader,
  query: string,
  limit: number,
  others: Searchable[] = [],
): SearchResult[] {
  const terms = termsOf(query);
  if (terms.length === 0) return [];
  const files = brain
    .under('')
    .filter(({ path }) => MARKDOWN_FILE.test(path) || YAML_FILE.test(path))

    .map((file) => searchableFile(brain, file));
  return rank([...files, ...others], terms)
    .slice(0, limit)
    .map((found) => ({ ...found.describe(), excerpt: excerpt(found.text(), terms) }));
}
