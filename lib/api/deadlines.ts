import type { Brain } from '@/lib/brain/brain';
import type { Plan } from '@/lib/brain/plan';
import { say } from '@/lib/contract/message';
import { planDueBriefings } from '@/lib/features/briefings/briefings';
import { planArchive } from '@/lib/features/learning/archive';
import { withOutcomes } from '@/lib/features/learning/bact';
import { planRunDeadlines } from '@/lib/features/workflows/machine/deadlines';

function together(plans: Plan[]): Plan {
  return {
    summary: say('api.deadlines-applied'),
    edits: plans.flatMap(({ edits = [] }) => edits),
    appends: plans.flatMap(({ appends = [] }) => appends),
    keeps: plans.flatMap(({ keeps = [] }) => keeps),
    details: plans.flatMap(({ details = [] }) => details),
    ended: plans.flatMap(({ ended = [] }) => ended),
  };
}

/** What time alone has done to the runs since the last write. Every write applies this first. */
export function planDeadlines(brain: Brain): Plan {
  return withOutcomes(brain, together(planRunDeadlines(brain)));
}

/** What is due but that no other write depends on: archiving, and the morning briefing. */
export function planHousekeeping(brain: Brain): Plan {
  return together([...planArchive(brain), ...planDueBriefings(brain)]);
}
