import { computed, type ReadonlySignal } from '@preact/signals-core';
import type { Brain, BrainFile } from './brain';

/** Caches a value until something that it read from the brain changes. */
export function derive<T>(compute: (brain: Brain) => T): (brain: Brain) => T {
  const cache = new WeakMap<Brain, ReadonlySignal<T>>();
  return (brain) => {
    let value = cache.get(brain);
    if (!value) cache.set(brain, (value = computed(() => compute(brain))));
    return value.value;
  };
}

/** Caches a value for one version of a file, so a change parses that file alone. */
export function perFile<T, Rest extends unknown[]>(
  parse: (file: BrainFile, ...rest: Rest) => T,
): (file: BrainFile, ...rest: Rest) => T {
  const cache = new WeakMap<BrainFile, T>();
  return (file, ...rest) => {
    if (!cache.has(file)) cache.set(file, parse(file, ...rest));
    return cache.get(file) as T;
  };
}
