import { computed, type ReadonlySignal } from '@preact/signals-core';
import type { Brain } from './brain';
import type { ChangeFilter, ChangeRecord } from './change';

const LARGEST_PART = 200;

type Walked = ReadonlySignal<{ found: ChangeRecord[]; rest?: Walked }>;

/** Newest first. A change is read when it is reached, so take no more than is needed. */
export function* changesOf(brain: Brain, filter: ChangeFilter): Generator<ChangeRecord> {
  let before: number | undefined;
  do {
    const { changes, rest } = brain.history().part(filter, LARGEST_PART, before);
    yield* changes;
    before = rest;
  } while (before !== undefined);
}

/**
 * Gives the newest `most` changes that are wanted. They may lie far back, so it gives way to other
 * requests and remembers each part that it has read. Keep it from one run of a view to the next.
 */
export function changeFinder(
  brain: Brain,
  filter: ChangeFilter,
  firstPart: number,
  isWanted: (change: ChangeRecord) => boolean = () => true,
): (most: number) => ChangeRecord[] {
  const walk = (size: number, before?: number): Walked =>
    computed(() => {
      const { changes, rest } = brain.history().part(filter, size, before);
      const next = rest === undefined ? undefined : walk(Math.min(size * 2, LARGEST_PART), rest);
      return { found: changes.filter(isWanted), rest: next };
    });
  const first = walk(firstPart);
  return (most) => {
    const found = [...first.value.found];
    for (let part = first.value.rest; part && found.length < most; part = part.value.rest) {
      brain.history().giveWay();
      found.push(...part.value.found);
    }
    return found.slice(0, most);
  };
}
