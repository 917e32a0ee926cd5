import type { Reader, Viewer } from '@/lib/access/viewer';
import { activeClaimsOf } from '@/lib/brain/claims';
import { composeOf } from '@/lib/brain/compose';
import { layer0Of } from '@/lib/brain/layer0';
import { activeTierOf, tiersOf } from '@/lib/brain/tiers';
import type { Overview } from '@/lib/contract/views/overview';
import { failuresFor } from '@/lib/features/health/checks';
import { awaitedProposals, mayDecide } from '@/lib/features/learning/visibility';
import { mayAnswer } from '@/lib/features/workflows/answer';
import { openQuestionsOf } from '@/lib/features/workflows/listed-runs';

function viewReason({ principal, role, ownBrain }: Viewer): string | null {
  if (principal.kind !== 'owner' || role === 'owner') return null;
  return ownBrain
    ? 'This brain says kerneluser: false, so everyone gets the fork view.'
    : 'brain-compose.yml cannot be read, so everyone gets the fork view until it is repaired.';
}

export function overviewView({ brain, viewer }: Reader): Overview {
  return {
    name: brain.name,
    version: composeOf(brain).version ?? null,
    example: brain.example,
    principal: viewer.id,
    view: viewer.role,
    viewReason: viewReason(viewer),
    halted: layer0Of(brain).halt ?? null,
    readOnly: viewer.principal.readOnly ?? false,
    tier: viewer.tier ?? activeTierOf(brain) ?? null,
    tiers: tiersOf(brain).map((tier) => tier.id),
    counts: {
      state: activeClaimsOf(brain).length,
      health: failuresFor(brain, viewer).length,
      proposals: awaitedProposals({ brain, viewer }).filter((each) =>
        mayDecide(brain, viewer, each),
      ).length,
      ambient: openQuestionsOf(brain).filter(({ run, interaction }) =>
        mayAnswer(viewer, run, interaction),
      ).length,
    },
  };
}
