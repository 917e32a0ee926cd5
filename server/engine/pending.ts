import { setImmediate as nextTurn } from 'node:timers/promises';
import { signal } from '@preact/signals-core';
import { LRUCache } from 'lru-cache';

const LONGEST_TURN_MS = 50;

let made = 0;

/**
 * Thrown by a read whose answer is on its way, since rules cannot wait. Whatever cached the throw
 * is out of date once `work` has ended, and `whenReady` then tries again.
 */
export class Pending extends Error {
  readonly over: Promise<unknown>;

  constructor(work: Promise<unknown>) {
    // Failures are compared by their messages, and one wait must not be taken for another.
    super(`${++made}`);
    const isOver = signal(false);
    void isOver.value;
    const end = () => (isOver.value = true);
    this.over = work.then(end, end);
  }
}

/** Runs a computation again until nothing that it reads is pending. */
export async function whenReady<T>(compute: () => T): Promise<Awaited<T>> {
  for (;;) {
    try {
      return await compute();
    } catch (error) {
      if (!(error instanceof Pending)) throw error;
      await error.over;
    }
  }
}

let lastTurn: Promise<void> = Promise.resolve();

/**
 * Background work waits for this before each step. Steps come one at a time, with requests answered
 * between any two, however many kinds of work are under way.
 */
export const backgroundTurn = () => (lastTurn = lastTurn.then(() => nextTurn()));

let turnBegan: number | undefined;

/** Lets the server answer others, if the caller has held it for long. */
export function giveWay(): void {
  if (turnBegan === undefined) setImmediate(() => (turnBegan = undefined));
  turnBegan ??= performance.now();
  if (performance.now() - turnBegan > LONGEST_TURN_MS) throw new Pending(nextTurn());
}

/** Remembers slow answers by key. One that is not there yet is pending. */
export function slowAnswers<T>(most: number) {
  const known = new LRUCache<string, PromiseSettledResult<T>>({ max: most });
  const coming = new Map<string, Promise<void>>();
  return (parts: unknown[], read: () => Promise<T>, { once = false } = {}): T => {
    const key = JSON.stringify(parts);
    const answer = known.get(key);
    if (once) known.delete(key);
    if (answer?.status === 'fulfilled') return answer.value;
    if (answer) throw answer.reason;
    const work =
      coming.get(key) ??
      Promise.allSettled([read()]).then(([settled]) => {
        known.set(key, settled);
        coming.delete(key);
      });
    coming.set(key, work);
    throw new Pending(work);
  };
}
