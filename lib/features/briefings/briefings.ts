import type { Planner } from '@/lib/access/feature';
import { notFound } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import type { WriteContext } from '@/lib/access/viewer';
import { DAY, iso } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import type { Plan } from '@/lib/brain/plan';
import { say } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';
import { messageBehind } from '@/lib/contract/stored-messages';
import { checkTier } from '@/lib/features/gates/tier-limits';
import { briefingLog, briefingsFor, briefingsOf } from './briefing-log';
import { schedulesOf } from './schedule';
import { sectionsFor } from './sections';

/** `others` counts the briefings that the same write makes before this one. */
function compose(context: WriteContext, scheduled: boolean, others = 0): Plan {
  const reader = seenBy(context);
  const { brain, viewer } = reader;
  const at = brain.now();
  const since = briefingsFor(reader).find((earlier) => earlier.at <= at)?.at ?? at - DAY;
  const number = briefingsOf(context.brain).length + others + 1;
  const id = `${iso(at).slice(0, 10)}-${number}-${context.brain.copy.id}`;
  const appends = briefingLog.append(brain, {
    type: 'made',
    id,
    user: viewer.id,
    at,
    since,
    scheduled,
    forFork: viewer.role === 'fork',
    sections: sectionsFor(reader, { from: since + 1, to: at + 1 }),
  });
  return { summary: say('briefings.made-a-briefing'), appends, result: { briefing: id } };
}

export function planBriefing(context: WriteContext): Plan {
  checkTier(context.brain, context.viewer, 'briefings');
  return compose(context, false);
}

export function planDueBriefings(brain: Brain): Plan[] {
  return schedulesOf(brain)
    .filter(({ dueAt = Infinity }) => dueAt <= brain.now())
    .map(({ viewer }, index) => compose({ brain, viewer }, true, index));
}

export const planSummary: Planner<'briefing.summarize'> = (
  { brain },
  { briefing: id, summary, error, messages },
) => {
  if (!briefingsOf(brain).some((briefing) => briefing.id === id)) throw notFound('briefing');
  if (summary === undefined && error === undefined)
    throw invalid('briefings.summary-or-error-required');
  return {
    summary: say('briefings.summarised-a-briefing'),
    appends: briefingLog.append(brain, {
      type: 'summarized',
      id,
      summary,
      error: error && messageBehind(error, messages),
    }),
  };
};
