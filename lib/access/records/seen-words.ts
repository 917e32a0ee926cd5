import { computed } from '@preact/signals-core';
import { sumOf } from '@/lib/base/lists';
import type { IndexedDocument, WordPlace, WordRows } from '@/lib/brain/word-index';
import { perViewer } from '../per-viewer';
import { seenBy } from '../seen-brain';
import type { Reader } from '../viewer';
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
