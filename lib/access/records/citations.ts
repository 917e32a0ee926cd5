import { z } from 'zod';
import type { Brain } from '@/lib/brain/brain';
import { lenient } from '@/lib/contract/common';
import { mayRead } from '../policy';
import { viewerOf, type Viewer } from '../viewer';

const MOST_CITATIONS = 30;
const LONGEST_QUOTE = 1000;

const words = lenient(z.string().trim().min(1));
/** One that cannot be read keeps its place, since the answer refers to each by its number. */
const givenSchema = z.object({ path: words, session: words, quote: words }).catch({});

export type GivenCitation = z.infer<typeof givenSchema>;

export function citationsIn(result: unknown): GivenCitation[] {
  return [Object(result).citations ?? []]
    .flat()
    .slice(0, MOST_CITATIONS)
    .map((given) => {
      const { path, session, quote } = givenSchema.parse(given);
      const file = path?.replace(/^\.?\/|(?<=\.md)(?:#| › |:\d).*/gs, '');
      return { path: file, session, quote: quote?.slice(0, LONGEST_QUOTE) };
    });
}

/** A worker reads the kernel, and the person who asks may not. */
export const citesHidden = (brain: Brain, viewer: Viewer, { path }: GivenCitation) =>
  path !== undefined && !!brain.file(path) && !mayRead(brain, viewer, path);

/** A result as it is stored: a run's details show it raw, so a hidden file's words are not kept. */
export function withoutHiddenQuotes(brain: Brain, result: unknown) {
  const host = viewerOf(brain, { kind: 'owner' });
  const citations = citationsIn(result).map((each) =>
    citesHidden(brain, host, each) ? { path: each.path } : each,
  );
  return typeof result === 'object' ? { ...result, citations } : result;
}
