import { createHash } from 'node:crypto';
import { signal } from '@preact/signals-core';

/** Thrown by a count made before the tokenizer has loaded. `withTokens` waits and tries again. */
export class TokenizerPending extends Error {}

/** The tokenizer's time grows faster than the length of one unbroken run of text. */
const PIECE = /[^]{1,2000}(?=\n|$)|[^]{1,500}/g;
const MAX_CACHED = 50_000;

const counter = signal<((text: string) => number) | undefined>(undefined);
const counts = new Map<string, number>();
let loading: Promise<void> | undefined;

async function load(): Promise<void> {
  const [{ Tokenizer }, claude] = await Promise.all([
    import('ai-tokenizer'),
    import('ai-tokenizer/encoding/claude'),
  ]);
  const tokenizer = new Tokenizer(claude);
  counter.value = (text) => tokenizer.encode(text, [], []).length;
}

/** Claude's current tokenizer is not public. It gives about a tenth more than the published one. */
const CORRECTION = 1.1;

export function countTokens(text: string): number {
  const count = counter.value;
  if (!count) {
    loading ??= load();
    throw new TokenizerPending();
  }
  const hash = createHash('sha1').update(text).digest('base64');
  let tokens = counts.get(hash);
  if (tokens === undefined) {
    const pieces: string[] = text.match(PIECE) ?? [];
    tokens = Math.round(CORRECTION * pieces.reduce((sum, piece) => sum + count(piece), 0));
    if (counts.size >= MAX_CACHED) counts.clear();
    counts.set(hash, tokens);
  }
  return tokens;
}

/** Runs a pure computation, loading the tokenizer only if it turns out to count tokens. */
export async function withTokens<T>(compute: () => T): Promise<T> {
  try {
    return compute();
  } catch (error) {
    if (!(error instanceof TokenizerPending)) throw error;
    await loading;
    return compute();
  }
}
