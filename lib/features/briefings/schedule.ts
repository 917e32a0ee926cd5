import type { Planner } from '@/lib/access/feature';
import { viewerOf, type Viewer } from '@/lib/access/viewer';
import { HOUR, iso, parseTime } from '@/lib/base/time';
import { setValues } from '@/lib/base/yaml/edit';
import { flagAt, get, textAt } from '@/lib/base/yaml/tree';
import type { Brain } from '@/lib/brain/brain';
import { editConfig } from '@/lib/brain/config';
import { derive } from '@/lib/brain/derive';
import { NO_CHANGE } from '@/lib/brain/plan';
import { configChangedAt, configOf } from '@/lib/brain/public-facts';
import { nextOccurrence } from '@/lib/brain/workflows/workflows';
import { say } from '@/lib/contract/message';
import { parsePrincipal } from '@/lib/contract/principal';
import { invalid } from '@/lib/contract/refusals';
import { checkTier, tierLimit } from '@/lib/features/gates/tier-limits';
import { briefingLog, briefingsIn, type BriefingLine } from './briefing-log';

const DEFAULT_TIME = '08:00';

interface Schedule {
  on: boolean;
  time: string;
  timeZone: string | undefined;
  /** When it was last set. */
  since: number;
}

const OFF: Schedule = { on: false, time: DEFAULT_TIME, timeZone: undefined, since: 0 };

function nextAfter(time: string, timezone: string | undefined, after: number): number | undefined {
  const [hour, minute] = time.split(':').map(Number);
  try {
    return nextOccurrence(`${minute} ${hour} * * *`, after, timezone);
  } catch {
    return undefined;
  }
}

function ownersSchedule(brain: Brain): Schedule {
  const node = get(configOf(brain), 'briefing');
  return {
    on: flagAt(node, 'on') ?? false,
    time: textAt(node, 'time') ?? DEFAULT_TIME,
    timeZone: textAt(node, 'time_zone') ?? textAt(node, 'timezone'),
    since: parseTime(textAt(node, 'since'), 'local') ?? configChangedAt(brain) ?? 0,
  };
}

/** The next one is counted from the last one made, so however many were missed, one is due. */
function dueAt(
  brain: Brain,
  viewer: Viewer,
  { on, time, timeZone, since }: Schedule,
  lines: BriefingLine[],
) {
  if (!on || tierLimit(brain, viewer, 'briefings')) return undefined;
  // A time well ahead of now was written by a clock that has since been put back.
  const hasHappened = (at: number) => brain.isPast(at - HOUR);
  const last = briefingsIn(lines).find(
    ({ user, scheduled, at }) => user === viewer.id && scheduled && hasHappened(at),
  );
  return nextAfter(time, timeZone, Math.max(hasHappened(since) ? since : 0, last?.at ?? 0));
}

/** The owner's is in the configuration. A fork cannot edit that, so its own is in the ledger. */
function scheduleIn(brain: Brain, viewer: Viewer, lines: BriefingLine[]) {
  const own = lines
    .filter((line) => line.type === 'scheduled')
    .findLast(({ user }) => user === viewer.id && user.startsWith('fork:'));
  const schedule = viewer.id === 'owner' ? ownersSchedule(brain) : (own ?? OFF);
  return { ...schedule, viewer, dueAt: dueAt(brain, viewer, schedule, lines) };
}

/** Everyone's, for planners and the runner. */
export const schedulesOf = derive((brain) => {
  const lines = briefingLog.linesOf(brain);
  const users = lines.flatMap((line) => (line.type === 'scheduled' ? line.user : []));
  return [...new Set(['owner', ...users])].flatMap((user) => {
    const principal = parsePrincipal(user);
    return principal ? scheduleIn(brain, viewerOf(brain, principal), lines) : [];
  });
});

export function scheduleFor(brain: Brain, viewer: Viewer) {
  return scheduleIn(brain, viewer, briefingLog.linesFor({ brain, viewer }));
}

export function nextBriefingAt(brain: Brain): number {
  return Math.min(...schedulesOf(brain).map(({ dueAt = Infinity }) => dueAt));
}

export const planBriefingSchedule: Planner<'briefing.schedule'> = (
  { brain, viewer },
  { on, time, timeZone },
) => {
  if (on) checkTier(brain, viewer, 'briefings');
  if (nextAfter(time, timeZone, brain.now()) === undefined)
    throw invalid('briefings.time-zone-invalid', { timeZone });
  const was = scheduleFor(brain, viewer);
  const summary = on
    ? say('briefings.schedule-set', { time })
    : was.on
      ? say('briefings.schedule-turned-off')
      : say('briefings.time-set-while-off', { time });
  // A new `since` would put off a briefing that is due.
  if (was.on === on && was.time === time && was.timeZone === timeZone) return NO_CHANGE;
  if (viewer.principal.kind === 'fork') {
    const line = { user: viewer.id, on, time, timeZone, since: brain.now() };
    return { summary, appends: briefingLog.append(brain, { type: 'scheduled', ...line }) };
  }
  const fields = { on, time, time_zone: timeZone, since: iso(brain.now()) };
  return { summary, edits: [editConfig(brain, (text) => setValues(text, ['briefing'], fields))] };
};
