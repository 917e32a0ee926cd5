import type { Brain } from './brain';
import { derive } from './derive';

const wholeBrains = new WeakMap<Brain, Brain>();

/** Notes that `part` is what one viewer sees of `whole`. */
export function linkToWhole(part: Brain, whole: Brain): void {
  wholeBrains.set(part, whole);
}

/**
 * The whole brain behind the part that a viewer sees. This is the only way past the read gate, and
 * `eslint.config.js` names the files that may take it. Whoever calls it must pass on only
 * totals, yes-or-no answers, or records whose visibility it has decided.
 */
export function unfiltered(brain: Brain): Brain {
  return wholeBrains.get(brain) ?? brain;
}

/** A fact that anyone may know, although it comes from files that they may not read. */
export function deriveUnfiltered<T>(compute: (brain: Brain) => T): (brain: Brain) => T {
  const derived = derive(compute);
  return (brain) => derived(unfiltered(brain));
}
