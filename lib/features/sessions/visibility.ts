import { isHiddenEntry } from '@/lib/access/folding';
import { accessTo, mayRead, notFound } from '@/lib/access/policy';
import type { Viewer } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { sessionsOf, type Session } from '@/lib/brain/manifests';
import { activeTierOf, tierNamed, tiersOf } from '@/lib/brain/tiers';
import { Refusal } from '@/lib/contract/errors';
import type { ResolvedEntry, Simulation } from './resolve';

export function simulationOf(
  brain: Brain,
  viewer: Viewer,
  tierName?: string | null,
  project?: string | null,
): Simulation {
  const tiers = tiersOf(brain).map(({ id }) => id);
  const tier = tierName ? tierNamed(brain, tierName)?.id : (viewer.tier ?? activeTierOf(brain));
  if (!tier && tiers.length > 0)
    throw new Refusal('invalid', `There is no such tier. Use ${tiers.join(', ')}.`);
  if (project && /[/\\#]|^\./.test(project)) {
    throw new Refusal('invalid', 'A project is a name, not a path. Leave out slashes.');
  }
  return { tier, project: project || undefined };
}

export function visibleSession(brain: Brain, viewer: Viewer, id: string): Session {
  const session = sessionsOf(brain).get(id);
  if (!session || !mayRead(brain, viewer, session.file.path)) throw notFound('session');
  return session;
}

export function visibleSessions(brain: Brain, viewer: Viewer): Session[] {
  return [...sessionsOf(brain).values()].filter(({ file }) => mayRead(brain, viewer, file.path));
}

/** L0, and whatever else the viewer may not even know the size of, shows as one locked block. */
export function isFolded(brain: Brain, viewer: Viewer, { entry, path }: ResolvedEntry): boolean {
  if (entry.layer === 'L0' || isHiddenEntry(brain, viewer, entry.layer, entry.file)) return true;
  return accessTo(brain, viewer, path) === 'none';
}
