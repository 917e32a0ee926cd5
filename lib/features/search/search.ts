import { seenSettledClaims } from '@/lib/access/hidden-claims';
import { knownAgents } from '@/lib/access/names';
import { isIndexed } from '@/lib/access/policy';
import type { Reader } from '@/lib/access/viewer';
import { maskText } from '@/lib/base/secrets/mask';
import { simplify, termsOf } from '@/lib/base/text/spelling';
import { standingOf } from '@/lib/brain/agent';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { claimPath } from '@/lib/brain/claims';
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
  if (agent)
    return { kind: 'agent', id: agent.id, title: agent.id, path, status: standingOf(agent) };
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

/** Whether any of some texts holds a word of the query. Old records are too many to rank them all. */
export function sieveFor(query: string): (texts: readonly string[]) => boolean {
  const terms = termsOf(query);
  return (texts) => texts.map(simplify).some((text) => terms.some((term) => text.includes(term)));
}

/** A settled claim is found by its fields, without opening its file. */
function searchableClaims(reader: Reader, query: string): Searchable[] {
  const mayMatch = sieveFor(query);
  return seenSettledClaims(reader).flatMap(({ id, row, rest }): Searchable[] => {
    const path = claimPath(id);
    const fields = Object.entries(row).map(([key, value]) => `${key}: ${value}`);
    const text = [...fields, JSON.stringify(rest) ?? ''].join('\n');
    if (!mayMatch([path, text])) return [];
    const masked = maskText(text);
    const describe = () => ({ kind: 'note', id: path, title: path, path }) as const;
    return [
      {
        name: simplify(id),
        summary: simplify(path),
        body: simplify(masked),
        text: () => masked,
        describe,
      },
    ];
  });
}

/** A fork finds the kernel agents that it can invoke by name and description, having no file of theirs. */
function searchableCore(reader: Reader): Searchable[] {
  if (reader.viewer.role !== 'fork') return [];
  return knownAgents(reader)
    .filter(({ zone }) => zone === 'kernel')
    .map(({ id, description }) => ({
      ...searchableRecord('agent', id, id, description),
      name: simplify(id),
      summary: simplify(description),
    }));
}

/** Ranks only what the viewer may read, so that hidden text cannot even move a result. */
export function search(
  reader: Reader,
  query: string,
  limit: number,
  others: Searchable[] = [],
): SearchResult[] {
  const { brain } = reader;
  const terms = termsOf(query);
  if (terms.length === 0) return [];
  const files = brain
    .under('')
    .filter(
      ({ path }) => (MARKDOWN_FILE.test(path) || YAML_FILE.test(path)) && isIndexed(brain, path),
    )

    .map((file) => searchableFile(brain, file));
  return rank(
    [...files, ...searchableClaims(reader, query), ...searchableCore(reader), ...others],
    terms,
  )
    .slice(0, limit)
    .map((found) => ({ ...found.describe(), excerpt: excerpt(found.text(), terms) }));
}
