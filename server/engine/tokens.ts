import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { Pending } from './pending';

/** The tokenizer's time grows faster than the length of one unbroken run of text. */
const PIECE = /[^]{1,2000}(?=\n|$)|[^]{1,500}/g;

const counts = new LRUCache<string, number>({ maxSize: 50_000, sizeCalculation: () => 1 });
let counter: ((text: string) => number) | undefined;
let failure: unknown;
let loading: Promise<void> | undefined;

async function load(): Promise<void> {
  const [{ Tokenizer }, claude] = await Promise.all([
    import('ai-tokenizer'),
    import('ai-tokenizer/encoding/claude'),
  ]);
  const tokenizer = new Tokenizer(claude);
  counter = (text) => tokenizer.encode(text, [], []).length;
}

/** Claude's current tokenizer is not public. It gives about a tenth more than the published one. */
const CORRECTION = 1.1;

export function countTokens(text: string): number {
  const count = counter;
  if (!count)
    throw failure ?? new Pending((loading ??= load().catch((error) => void (failure = error))));
  const hash = createHash('sha1').update(text).digest('base64');
  let tokens = counts.get(hash);
  if (tokens === undefined) {
    const pieces: string[] = text.match(PIECE) ?? [];
    tokens = Math.round(CORRECTION * pieces.reduce((sum, piece) => sum + count(piece), 0));
    counts.set(hash, tokens);
  }
  return tokens;
}
