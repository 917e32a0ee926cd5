import type { Brain } from '@/lib/brain/brain';
import { withOutcomes } from '@/lib/learning/bact';
import { planArchive } from '@/lib/learning/proposal';
import { planDueBriefing } from '@/lib/proactive/briefings';
import { planRunDeadlines } from '@/lib/runs/deadlines';
import type { Plan } from './plan';

function together(plans: Plan[]): Plan {
  return {
    summary: 'Applied the deadlines that were due',
    edits: plans.flatMap(({ edits = [] }) => edits),
    appends: plans.flatMap(({ appends = [] }) => appends),
    ended: plans.flatMap(({ ended = [] }) => ended),
  };
}

/** What time alone has done to the runs since the last write. Every write applies this first. */
export function planDeadlines(brain: Brain): Plan {
  return withOutcomes(brain, together(planRunDeadlines(brain)));
}

/** What is due but that no other write depends on: archiving, and the morning briefing. */
export function planHousekeeping(brain: Brain): Plan {
  return together([...planArchive(brain), ...planDueBriefing(brain)]);
}
