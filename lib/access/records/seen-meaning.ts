import type { VectorSource } from '@/lib/brain/meaning-index';
import { ROWS_PER_DOCUMENT } from '@/lib/brain/word-index';
import { seesSessions, type Reader } from '../viewer';
import { wholeOf } from '../whole';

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
