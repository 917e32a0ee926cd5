import { oncePer } from '@/lib/base/memoize';
import type { Brain } from '@/lib/brain/brain';
import type { Viewer, Viewpoint } from './viewer';
import { wholeOf } from './whole';

/** Viewers with the same key see the same brain. Among agents, each has a workspace of its own. */
function sightOf({ id, role, tier, human, ownBrain, principal }: Viewer): string {
  const own = role === 'agent' ? id : '';
  return [role, tier, human, ownBrain, principal.kind, principal.forPerson, own].join();
}

/** Makes something once for each whole brain and each way of seeing it. */
export function perViewer<T>(make: (whole: Viewpoint) => T): (viewpoint: Viewpoint) => T {
  const madeFor = oncePer((_brain: Brain) => new Map<string, T>());
  return ({ brain: anyBrain, viewer }) => {
    const brain = wholeOf(anyBrain);
    const made = madeFor(brain);
    const key = sightOf(viewer);
    if (!made.has(key)) made.set(key, make({ brain, viewer }));
    return made.get(key) as T;
  };
}
