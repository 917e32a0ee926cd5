import { Cron } from 'croner';
import { notFound } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import { viewerOf, type Reader, type WriteContext } from '@/lib/access/viewer';
import { parseFrontMatter } from '@/lib/base/markdown/markdown';
import { maskText } from '@/lib/base/secrets/mask';
import { plural, truncate } from '@/lib/base/text/lines';
import { DAY, HOUR, iso, parseTime } from '@/lib/base/text/time';
import { setValue } from '@/lib/base/yaml/edit';
import { flagAt, get, textAt } from '@/lib/base/yaml/tree';
import type { Brain } from '@/lib/brain/brain';
import { activeClaimsOf, unendedClaimsOf } from '@/lib/brain/claims';
import { CONFIG_FILE, configOf, editConfig } from '@/lib/brain/config';
import { yamlFile } from '@/lib/brain/documents';
import { focusFile } from '@/lib/brain/generation';
import { NO_CHANGE, type Plan } from '@/lib/brain/plan';
import { deriveUnfiltered } from '@/lib/brain/unfiltered';
import { Refusal } from '@/lib/contract/errors';
import type { ActionOf } from '@/lib/contract/write';
import { checkTier, tierLimit } from '@/lib/features/gates/tier-limits';
import { healthNotices } from '@/lib/features/health/notices';
import { proposalNotices } from '@/lib/features/learning/notices';
import { questionNotices } from '@/lib/features/workflows/notices';
import { seenRuns } from '@/lib/features/workflows/seen-runs';
import { briefingLog, briefingsFor, briefingsOf } from './briefing-log';

const LINES_PER_SECTION = 8;
const DEFAULT_TIME = '08:00';

function section(title: string, lines: string[], whenEmpty: string) {
  const more = lines.length - LINES_PER_SECTION;
  const shown = lines.slice(0, LINES_PER_SECTION).map((line) => truncate(maskText(line), 300));
  return {
    title,
    lines:
      lines.length === 0 ? [whenEmpty] : [...shown, ...(more > 0 ? [`And ${more} more.`] : [])],
  };
}

function happenings(reader: Reader, since: number): string[] {
  const { brain } = reader;
  const tallies = new Map<string, number>();
  for (const { workflow, outcome, partial, endedAt = 0 } of seenRuns(reader)) {
    const verb = partial ? 'partly failed' : outcome === 'cancelled' ? 'stopped' : outcome;
    const key = `of ${workflow} ${verb}.`;
    if (outcome && endedAt > since) tallies.set(key, (tallies.get(key) ?? 0) + 1);
  }
  const changes: string[] = [];
  for (const { at, summary, by } of brain.history().changes()) {
    if (Date.parse(at) <= since) break;
    changes.push(`${summary} (${by})`);
  }
  return [...[...tallies].map(([what, count]) => `${plural(count, 'run')} ${what}`), ...changes];
}

function focusLines({ brain }: Reader): string[] {
  const text = focusFile(brain)?.text ?? '';
  return maskText(text.slice(parseFrontMatter(text).bodyStart))
    .split(/\n\s*\n|\n(?=[ \t]*(?:[-*]|\d+\.) )/)
    .filter((block) => !/^\s*(>|---)/.test(block))
    .map((block) =>
      block
        .replace(/^[ \t]*#.*|^[ \t]*([-*]|\d+\.) |\*\*|`/gm, '')
        .replace(/\s+/g, ' ')
        .trim(),
    )
    .filter(Boolean);
}

/** Built from facts alone, by the reader's own rights. */
function compose(context: WriteContext, scheduled: boolean): Plan {
  const reader = seenBy(context);
  const { brain, viewer } = reader;
  const at = brain.now();
  const since = briefingsFor(reader).find((earlier) => earlier.at <= at)?.at ?? at - DAY;
  const awaited = [...questionNotices(reader).reverse(), ...proposalNotices(reader)];
  const stale = unendedClaimsOf(brain).length - activeClaimsOf(brain).length;
  const troubles = healthNotices(reader).map(({ text }) => text);
  const sections = [
    section(
      'Since the last briefing',
      happenings(reader, since),
      'Nothing ran, and nothing was changed.',
    ),
    section(
      'Awaiting a decision',
      awaited.map(({ text }) => text),
      'Nothing.',
    ),
    section('Focus', focusLines(reader), 'None is set.'),
    section(
      'Health',
      [...troubles, ...(stale > 0 ? [`${plural(stale, 'stale claim')}.`] : [])],
      'No failure.',
    ),
  ];
  const id = `${iso(at).slice(0, 10)}-${briefingsOf(context.brain).length + 1}-${context.brain.copy.id}`;
  const appends = briefingLog.append(brain, {
    type: 'made',
    id,
    user: viewer.id,
    at,
    since,
    scheduled,
    forFork: viewer.role === 'fork',
    sections,
  });
  return { summary: 'Made a briefing', appends, result: { briefing: id } };
}

export function planBriefing(context: WriteContext): Plan {
  checkTier(context.brain, context.viewer, 'Briefings');
  return compose(context, false);
}

function nextAfter(time: string, timezone: string | undefined, after: number): number | undefined {
  const [hour, minute] = time.split(':').map(Number);
  try {
    return new Cron(`${minute} ${hour} * * *`, { timezone }).nextRun(new Date(after))?.getTime();
  } catch {
    return undefined;
  }
}

/** The next one is counted from the last one made, so however many were missed, one is due. */
export const briefingScheduleOf = deriveUnfiltered((brain) => {
  const node = get(configOf(brain), 'briefing');
  const [on, time, timeZone] = [
    flagAt(node, 'on') ?? false,
    textAt(node, 'time') ?? DEFAULT_TIME,
    textAt(node, 'time_zone') ?? textAt(node, 'timezone'),
  ];
  if (!on || tierLimit(brain, viewerOf(brain, { kind: 'owner' }), 'Briefings'))
    return { on, time, timeZone, dueAt: undefined };
  const turnedOn =
    parseTime(textAt(node, 'since'), 'local') ?? yamlFile(brain, CONFIG_FILE)?.modifiedAt ?? 0;
  // A time well ahead of now was written by a clock that has since been put back.
  const hasHappened = (at: number) => brain.isPast(at - HOUR);
  const last =
    briefingsOf(brain).find(({ scheduled, at }) => scheduled && hasHappened(at))?.at ?? 0;
  const after = Math.max(hasHappened(turnedOn) ? turnedOn : 0, last);
  return { on, time, timeZone, dueAt: nextAfter(time, timeZone, after) };
});

export function planDueBriefing(brain: Brain): Plan[] {
  const { dueAt = Infinity } = briefingScheduleOf(brain);
  return dueAt <= brain.now()
    ? [compose({ brain, viewer: viewerOf(brain, { kind: 'owner' }) }, true)]
    : [];
}

export function planBriefingSchedule(
  { brain, viewer }: WriteContext,
  { on, time, timeZone }: ActionOf<'briefing.schedule'>,
): Plan {
  if (on) checkTier(brain, viewer, 'Briefings');
  if (nextAfter(time, timeZone, brain.now()) === undefined) {
    throw new Refusal(
      'invalid',
      `"${timeZone}" is not a time zone. Use a name such as Europe/Paris.`,
    );
  }
  const was = briefingScheduleOf(brain);
  const summary = on
    ? `Scheduled the briefing for ${time}`
    : was.on
      ? 'Turned off the scheduled briefing'
      : `Set the briefing's time to ${time}. It stays off`;
  // A new `since` would put off a briefing that is due.
  if (was.on === on && was.time === time && was.timeZone === timeZone) return NO_CHANGE;
  const fields = Object.entries({ on, time, time_zone: timeZone, since: iso(brain.now()) });
  return {
    summary,
    edits: [
      editConfig(brain, (text) =>
        fields.reduce((edited, [key, value]) => setValue(edited, ['briefing', key], value), text),
      ),
    ],
  };
}

export function planSummary(
  { brain }: WriteContext,
  { briefing: id, summary, error }: ActionOf<'briefing.summarize'>,
): Plan {
  if (!briefingsOf(brain).some((briefing) => briefing.id === id)) throw notFound('briefing');
  if (summary === undefined && error === undefined)
    throw new Refusal('invalid', 'Give a summary or an error.');
  return {
    summary: 'Summarised a briefing',
    appends: briefingLog.append(brain, { type: 'summarized', id, summary, error }),
  };
}
