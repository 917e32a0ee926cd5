import { awaitedProposals } from '@/lib/access/records/seen-proposals';
import { answerable, runsWithoutWorker } from '@/lib/access/records/seen-runs';
import { seesSessions, type Reader, type Viewer } from '@/lib/access/viewer';
import { standingOf } from '@/lib/brain/agent';
import { derive } from '@/lib/brain/derive';
import {
  activeTierOf,
  generationOf,
  kernelVersionOf,
  layer0Of,
  tierIdsOf,
} from '@/lib/brain/public-facts';
import { rosterOf } from '@/lib/brain/roster';
import { say, type Text, type Translatable } from '@/lib/contract/message';
import type { Overview } from '@/lib/contract/views/overview';
import { failuresFor } from '@/lib/features/health/checks';
import { countWaiting } from '@/lib/features/live/list-view';

function viewReason({ principal, role, ownBrain }: Viewer): Text | null {
  if (principal.kind !== 'owner' || role === 'owner') return null;
  return ownBrain ? say('api.fork-view-not-kernel-user') : say('api.fork-view-compose-unreadable');
}

const standingsOf = derive((brain): Overview['standings'] => {
  const standings = [...rosterOf(brain).agents.values()].flatMap((agent) => {
    const standing = standingOf(agent);
    return standing ? [[agent.id, standing] as const] : [];
  });
  return standings.length > 0 ? Object.fromEntries(standings) : undefined;
});

export function overviewView(reader: Reader): Translatable<Overview> {
  const { brain, viewer } = reader;
  return {
    name: brain.example ? say('api.example-brain') : brain.name,
    version: kernelVersionOf(brain) ?? null,
    generation: generationOf(brain).name,
    example: brain.example,
    principal: viewer.id,
    view: viewer.role,
    viewReason: viewReason(viewer),
    halted: layer0Of(brain).halt ?? null,
    indexing: brain.indexing() ?? brain.history().indexing(),
    readOnly: viewer.principal.readOnly ?? false,
    tier: viewer.tier ?? activeTierOf(brain) ?? null,
    tiers: tierIdsOf(brain),
    liveSessions: seesSessions(viewer),
    standings: standingsOf(brain),
    counts: {
      ...(seesSessions(viewer) && { live: countWaiting(brain) }),
      health: failuresFor(reader).length,
      proposals: awaitedProposals(reader).length,
      ambient:
        answerable(reader).length +
        (seesSessions(viewer) ? runsWithoutWorker(reader, Infinity).length : 0),
    },
  };
}
