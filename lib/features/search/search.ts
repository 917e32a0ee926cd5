import { claimFilesWithWords } from '@/lib/access/hidden-claims';
import { knownAgents } from '@/lib/access/names';
import { isIndexed } from '@/lib/access/policy';
import type { Reader } from '@/lib/access/viewer';
import { maskText } from '@/lib/base/secrets/mask';
import { simplify, termsOf } from '@/lib/base/text/spelling';
import { standingOf } from '@/lib/brain/agent';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { followFiles } from '@/lib/brain/follow-files';
import { isManifestPath, sessionIdOf } from '@/lib/brain/manifests';
import { MARKDOWN_FILE, stem, YAML_FILE } from '@/lib/brain/paths';
import { describeAgent } from '@/lib/brain/public-facts';
import { agentAt } from '@/lib/brain/roster';
import { deriveUnfiltered } from '@/lib/brain/unfiltered';
import { isWorkflowPath } from '@/lib/brain/workflows/workflows';
import { mapText, type Text, type Translatable } from '@/lib/contract/message';
import type { SearchResult } from '@/lib/contract/views/files';
import { excerpt, rank } from './rank';
import { WordIndex, type Candidate } from './word-index';

/** A result, before it is ranked. */
export interface Searchable extends Candidate {
  describe(): Omit<Translatable<SearchResult>, 'excerpt'>;
  /** The text that `body` is the simplified form of. */
  text(): Text;
}

/** Something of a ledger, which is found by its words and has no file to open. */
export function searchableRecord(
  kind: SearchResult['kind'],
  id: string,
  title: string,
  text: Text,
): Searchable {
  // With no name bonus, a workflow's many runs rank below the workflow itself.
  return {
    name: '',
    summary: simplify(`${id} ${title}`),
    body: simplify(String(text)),
    text: () => text,
    describe: () => ({ kind, id, title, path: null }),
  };
}

function describeFile(brain: Brain, file: BrainFile): Omit<Translatable<SearchResult>, 'excerpt'> {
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

/** The body is worked out when the index takes the file in, and not kept. */
class SearchableFile implements Searchable {
  constructor(
    private readonly brain: Brain,
    private readonly file: BrainFile,
    readonly name: string,
    readonly summary: string,
  ) {}

  get body(): string {
    return simplify(this.text());
  }

  text(): string {
    return maskText(this.file.text);
  }

  describe() {
    return describeFile(this.brain, this.file);
  }
}

function indexFiles(brain: Brain): () => WordIndex<Searchable> {
  const known = new WeakMap<BrainFile, Searchable>();
  function searchable(file: BrainFile): Searchable {
    const { path } = file;
    const agent = agentAt(brain, path);
    const name = simplify(isManifestPath(brain, path) ? sessionIdOf(path) : stem(path));
    const summary = simplify(agent ? describeAgent(brain, agent) : path);
    const last = known.get(file);
    if (last?.name === name && last.summary === summary) return last;
    const made = new SearchableFile(brain, file, name, summary);
    known.set(file, made);
    return made;
  }
  const isSearched = ({ path }: BrainFile) =>
    (MARKDOWN_FILE.test(path) || YAML_FILE.test(path)) && isIndexed(brain, path);
  const index = new WordIndex<Searchable>();
  const catchUp = followFiles(brain, (files) => files.filter(isSearched).map(searchable), index);
  return () => (catchUp(), index);
}

/** Each agent sees the brain in its own way, so only the indexes that were used last are kept. */
const MOST_INDEXES = 6;
const indexesOf = deriveUnfiltered(() => new Map<Brain, ReturnType<typeof indexFiles>>());

/** It is fed through the read gate, so it never holds a word that is hidden from its viewer. */
function indexOf({ brain }: Reader): WordIndex<Searchable> {
  const indexes = indexesOf(brain);
  const current = indexes.get(brain) ?? indexFiles(brain);
  indexes.delete(brain);
  indexes.set(brain, current);
  for (const oldest of [...indexes.keys()].slice(0, -MOST_INDEXES)) indexes.delete(oldest);
  return current();
}

/** Whether any of some texts holds a word of the query. Old records are too many to rank them all. */
export function sieveFor(query: string): (texts: readonly string[]) => boolean {
  const terms = termsOf(query);
  return (texts) => texts.map(simplify).some((text) => terms.some((term) => text.includes(term)));
}

const MOST_CLAIMS = 100;

/** Claims are too many for the index of words, so the store finds the likeliest. */
function searchableClaims(reader: Reader, query: string): Searchable[] {
  return claimFilesWithWords(reader, termsOf(query), MOST_CLAIMS).map(
    (file) =>
      new SearchableFile(reader.brain, file, simplify(stem(file.path)), simplify(file.path)),
  );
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
): Translatable<SearchResult>[] {
  const terms = termsOf(query);
  if (terms.length === 0) return [];
  const scanned = [...searchableClaims(reader, query), ...searchableCore(reader), ...others];
  return rank(indexOf(reader), scanned, terms, limit).map((found) => ({
    ...found.describe(),
    excerpt: mapText(found.text(), (text) => excerpt(text, terms)),
  }));
}
