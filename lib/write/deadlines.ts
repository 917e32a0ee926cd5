import type { Brain } from '@/lib/brain/brain';
import { withOutcomes } from '@/lib/learning/bact';
import { planArchive } from '@/lib/learning/proposal';
import { planRunDeadlines } from '@/lib/runs/deadlines';
import type { Plan } from './plan';

/** What time alone has done since the last write. Every write applies this first. */
export function planDeadlines(brain: Brain): Plan | undefined {
  const plans = [...planRunDeadlines(brain), ...planArchive(brain)];
  if (plans.length === 0) return undefined;
  return withOutcomes(brain, {
    ended: plans.flatMap(({ ended = [] }) => ended),
    summary: 'Applied the deadlines that were due',
    edits: plans.flatMap(({ edits = [] }) => edits),
    appends: plans.flatMap(({ appends = [] }) => appends),
  });
}
