import { computed } from '@preact/signals-core';
import { memoize, oncePer } from '@/lib/base/memoize';
import type { Brain, BrainFile } from './brain';

/** Caches a value until something that it read from the brain changes. */
export function derive<T>(compute: (brain: Brain) => T): (brain: Brain) => T {
  return deriveEach(compute);
}

/** Caches a value for one version of a file, so a change parses that file alone. */
export function perFile<T, Rest extends unknown[]>(
  parse: (file: BrainFile, ...rest: Rest) => T,
): (file: BrainFile, ...rest: Rest) => T {
  return oncePer(parse);
}

/** Caches a value for each object, until something that it read from the brain changes. */
export function deriveEach<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const signalOf = oncePer((key: Key) => computed(() => compute(key)));
  return (key) => signalOf(key).value;
}

const MOST_TEXTS = 5000;

/** As `deriveEach`, for a short text that comes again and again, such as a word or an id. */
export function deriveByText<T>(compute: (text: string) => T): (text: string) => T {
  const cached = memoize((text) => computed(() => compute(text)), MOST_TEXTS);
  return (text) => cached(text).value;
}
