import { computed, type ReadonlySignal } from '@preact/signals-core';
import type { Brain, BrainFile } from './brain';

/** Caches a value until something that it read from the brain changes. */
export function derive<T>(compute: (brain: Brain) => T): (brain: Brain) => T {
  return deriveEach(compute);
}

/** Caches a value that depends on nothing but an object which never changes. */
export function oncePer<Key extends object, T, Rest extends unknown[]>(
  compute: (key: Key, ...rest: Rest) => T,
): (key: Key, ...rest: Rest) => T {
  const cache = new WeakMap<Key, T>();
  return (key, ...rest) => {
    let value = cache.get(key);
    if (value === undefined && !cache.has(key)) cache.set(key, (value = compute(key, ...rest)));
    return value as T;
  };
}

/** Caches a value for one version of a file, so a change parses that file alone. */
export function perFile<T, Rest extends unknown[]>(
  parse: (file: BrainFile, ...rest: Rest) => T,
): (file: BrainFile, ...rest: Rest) => T {
  return oncePer(parse);
}

/** Caches a value for each object, until something that it read from the brain changes. */
export function deriveEach<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const cache = new WeakMap<Key, ReadonlySignal<T>>();
  return (key) => {
    let value = cache.get(key);
    if (!value) cache.set(key, (value = computed(() => compute(key))));
    return value.value;
  };
}
