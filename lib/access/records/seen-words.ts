import { computed } from '@preact/signals-core';
import { sumOf } from '@/lib/base/lists';
import type { VectorSource } from '@/lib/brain/meaning-index';
import {
  ROWS_PER_DOCUMENT,
  type IndexedDocument,
  type WordPlace,
  type WordRows,
} from '@/lib/brain/word-index';
import { perViewer } from '../per-viewer';
import { seenBy } from '../seen-brain';
import { seesSessions, type Reader } from '../viewer';
import { wholeOf } from '../whole';

/** Rows, with the files among them that a viewer may find. A row of any other must count for nothing. */
export interface SeenWords {
  place: WordPlace;
  rows: WordRows;
  files: ReadonlyMap<number, IndexedDocument & { path: string }>;
  passages: number;
}

const othersFor = perViewer((whole) => {
  const { words } = whole.brain;
  const { brain, viewer } = seenBy(whole);
  return computed(() => {
    const found = { gated: new Map(), memory: new Map() } satisfies Record<
      string,
      SeenWords['files']
    >;
    for (const indexed of words.others()) {
      const { path, place } = indexed;
      const file = brain.file(path);
      // A fork reads some files with lines folded away, and must not find them by those lines.
      const isFolded = file !== whole.brain.file(path);
      if (!file) continue;
      if (place === 'gated' && !isFolded) found.gated.set(indexed.id, indexed);
      else {
        const sight = isFolded ? [viewer.tier, viewer.principal.kind, viewer.ownBrain] : [];
        const kept = words.inMemory(JSON.stringify([path, ...sight]), file);
        found.memory.set(kept.id, { ...kept, path });
      }
    }
    return (['gated', 'memory'] as const).map((place): SeenWords => {
      const files = found[place];
      const passages = sumOf([...files.values()], (file) => file.passages);
      return { place, rows: words.rows[place], files, passages };
    });
  });
});

/** The words of the files that the viewer may read. `progress` is set while some are still missing. */
export function seenWords(reader: Reader, patienceMs: number) {
  const { words } = wholeOf(reader.brain);
  const progress = words.catchUp(patienceMs);
  const common: SeenWords = { place: 'common', rows: words.rows.common, ...words.common() };
  return { progress, parts: [common, ...othersFor(reader).value] };
}

interface Findable {
  vectors?: VectorSource;
  find(document: number): unknown;
  passes?(row: number): boolean;
}

/** For each corpus, how near the query is to those of its documents that the viewer may find. */
export function seenNearest(reader: Reader, corpora: Findable[], query: string, mayWait: boolean) {
  const compared = wholeOf(reader.brain).meaning.compare(query, mayWait);
  return corpora.map((corpus) => {
    const all = (corpus.vectors && compared?.get(corpus.vectors)) ?? [];
    return [...all].filter(
      ([document, { passage }]) =>
        corpus.find(document) && corpus.passes?.(document * ROWS_PER_DOCUMENT + passage) !== false,
    );
  });
}

/** It counts every passage and names Ollama's address, so it is for the host alone. */
export const seenEmbedding = ({ brain, viewer }: Reader) =>
  (seesSessions(viewer) && wholeOf(brain).meaning.progress()) || null;
