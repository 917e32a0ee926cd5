import { layer0Of } from '@/lib/constitution/layer0';
import type { Overview } from '@/lib/contract/views/overview';
import { composeOf } from '@/lib/gates/compose';
import { activeTierOf, tiersOf } from '@/lib/gates/tiers';
import { failuresFor } from '@/lib/health/checks';
import { awaitedProposals, mayDecide } from '@/lib/learning/access';
import type { Viewer } from '@/lib/policy/viewer';
import { mayAnswer } from '@/lib/runs/answer';
import { openQuestionsOf } from '@/lib/runs/overview';
import { activeClaimsOf } from '@/lib/state/claims';
import type { ViewRequest } from './view';

function viewReason({ principal, role, ownBrain }: Viewer): string | null {
  if (principal.kind !== 'owner' || role === 'owner') return null;
  return ownBrain
    ? 'This brain says kerneluser: false, so everyone gets the fork view.'
    : 'brain-compose.yml cannot be read, so everyone gets the fork view until it is repaired.';
}

export function overviewView({ brain, viewer }: ViewRequest): Overview {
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
