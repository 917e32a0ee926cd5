import { notFound } from '@/lib/access/policy';
import { seesSessions } from '@/lib/access/seen-sessions';
import { onPage, pageOf, type ViewRequest } from '@/lib/access/view';
import { localDay } from '@/lib/base/time';
import { addUsage, contextOf, NO_USAGE } from '@/lib/base/usage';
import type { Brain } from '@/lib/brain/brain';
import type { Translatable } from '@/lib/contract/message';
import type { Usage } from '@/lib/contract/usage';
import type { Live, LiveStatus } from '@/lib/contract/views/live';
import { requestsOf } from './permissions';
import {
  allSessionsOf,
  claudeSessionsOf,
  digestsOf,
  usageOf,
  type ClaudeSession,
} from './sessions';
import { liveStatusOf } from './status';
import { summarizeSession } from './summary';
import { withItsRun } from './worker-sessions';

const ORDER: LiveStatus[] = ['waiting', 'working', 'idle', 'ended'];
const DAYS_CHARTED = 60;
const GROUPS_CHARTED = 30;

type Group = Live['usageBy']['day'][number];

/** A worker's session counts in the usage, and is reached from its run. */
const isListed = ({ main }: ClaudeSession) => !main.byWorker;

function daysOf(session: ClaudeSession): string[] {
  const days = digestsOf(session).flatMap(({ usage }) => Object.keys(usage));
  return days.length > 0 ? [...new Set(days)] : [localDay(session.startedAt)];
}

function grouped(shares: [name: string | undefined, usage: Usage][]): Group[] {
  const groups = new Map<string | null, Group>();
  for (const [name = null, usage] of shares) {
    const { sessions = 0, usage: before = NO_USAGE } = groups.get(name) ?? {};
    groups.set(name, { name, sessions: sessions + 1, usage: addUsage(before, usage) });
  }
  return [...groups.values()];
}

function usageBy(
  sessions: ClaudeSession[],
  anyDay: ClaudeSession[],
  day: string | undefined,
): Live['usageBy'] {
  const size = ({ usage }: Group) => contextOf(usage) + usage.output;
  const by = (field: 'project' | 'type') =>
    grouped(sessions.map((session) => [session[field], usageOf(session, day)]))
      .sort((a, b) => size(b) - size(a))
      .slice(0, GROUPS_CHARTED);
  const days = grouped(
    anyDay.flatMap((session) =>
      daysOf(session).map((each): [string, Usage] => [each, usageOf(session, each)]),
    ),
  );
  return {
    day: days.sort((a, b) => (a.name ?? '').localeCompare(b.name ?? '')).slice(-DAYS_CHARTED),
    project: by('project'),
    type: by('type'),
  };
}

export function countWaiting(brain: Brain): number {
  return [...claudeSessionsOf(brain).values()].filter(
    (session) => session.inBrain && liveStatusOf(brain, session).status === 'waiting',
  ).length;
}

export function liveView(request: ViewRequest): Translatable<Live> {
  if (!seesSessions(request.viewer)) throw notFound('view');
  const { brain, query } = request;
  const { following, examples, progress } = brain.live();
  const [project, type, day, wanted] = ['project', 'type', 'day', 'status'].map(
    (name) => query.get(name) ?? undefined,
  );
  const everyone = [...allSessionsOf(brain).values()].map((each) => withItsRun(request, each));
  const counted = everyone
    .filter(({ inBrain }) => inBrain || query.get('all') === '1')
    .map((session) => ({ session, status: liveStatusOf(brain, session).status }));
  const count = (status: LiveStatus) =>
    counted.filter((each) => isListed(each.session) && each.status === status).length;

  const choices = (field: 'project' | 'type') =>
    [...new Set(counted.flatMap(({ session }) => session[field] ?? []))].sort();

  const anyDay = counted
    .filter(({ status }) => !wanted || wanted.split(',').includes(status))
    .sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status))
    .map(({ session }) => session)
    .filter(
      (session) => (!project || session.project === project) && (!type || session.type === type),
    );
  const found = anyDay.filter((session) => !day || daysOf(session).includes(day));
  const listed = found.filter(isListed);
  const page = pageOf(query, listed.length, 50);
  return {
    sessions: onPage(listed, page).map((session) => summarizeSession(brain, session)),
    requests: requestsOf(request),
    page,
    following,
    examples,
    indexing: progress !== undefined,
    progress: progress ?? null,
    counts: {
      waiting: count('waiting'),
      working: count('working'),
      idle: count('idle'),
      ended: count('ended'),
      elsewhere: everyone.filter((each) => isListed(each) && !each.inBrain).length,
    },
    usageBy: usageBy(found, anyDay, day),
    choices: { project: choices('project'), type: choices('type') },
    diagnostics: [brain.live().trouble ?? []].flat(),
  };
}
