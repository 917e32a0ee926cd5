import { computed, type ReadonlySignal } from '@preact/signals-core';
import type { Brain, BrainFile } from './brain';

interface Follower<Item> {
  add(item: Item): void;
  remove(item: Item): void;
}

interface Branch<Item> {
  items: ReadonlySignal<readonly Item[]>;
  given: readonly Item[];
}

/**
 * Keeps an index in step with a brain's files. `itemsOf` must give the same object for a file that
 * has not changed. Call the result before each use of the index: it passes on what changed since the
 * last call, and makes the caller depend on the files. It looks only at top-level folders that changed.
 */
export function followFiles<Item>(
  brain: Brain,
  itemsOf: (files: readonly BrainFile[]) => readonly Item[],
  follower: Follower<Item>,
): () => void {
  const branches = new Map<string, Branch<Item>>();
  let version = 0;
  const caughtUp = computed(() => {
    for (const top of brain.topLevel()) {
      if (!branches.has(top))
        branches.set(top, { items: computed(() => itemsOf(brain.under(top))), given: [] });
    }
    for (const branch of branches.values()) {
      const items = branch.items.value;
      if (items === branch.given) continue;
      const gone = new Set(branch.given);
      const added = items.filter((item) => !gone.delete(item));
      for (const item of gone) follower.remove(item);
      for (const item of added) follower.add(item);
      branch.given = items;
      if (gone.size + added.length > 0) version++;
    }
    return version;
  });
  return () => void caughtUp.value;
}
