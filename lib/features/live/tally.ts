import type { Reader } from '@/lib/access/viewer';
import { localDay } from '@/lib/base/local-day';
import { addUsage, NO_USAGE, sumUsage } from '@/lib/base/usage';
import type { Usage } from '@/lib/contract/usage';
import type { Live, LiveStatus } from '@/lib/contract/views/live';
import { isListed, withItsRun, type ClaudeSession } from './sessions';

export interface Filter {
  /** With the sessions that never touched the brain. */
  all: boolean;
  project?: string;
  type?: string;
  day?: string;
  statuses?: string[];
}

export type Group = Live['usageBy']['day'][number];
type Groups = Map<string | null, Group>;

function add(groups: Groups, name: string | null, sessions: number, usage: Usage): void {
  const before = groups.get(name) ?? { sessions: 0, usage: NO_USAGE };
  groups.set(name, {
    name,
    sessions: before.sessions + sessions,
    usage: addUsage(before.usage, usage),
  });
}

export function merged(first: Groups, second: Groups): Group[] {
  const groups = new Map(first);
  for (const { name, sessions, usage } of second.values()) add(groups, name, sessions, usage);
  return [...groups.values()];
}

export type Tally = ReturnType<typeof tally>;

/** What the list of sessions shows of these ones, in their order. */
export function tally(
  reader: Reader,
  sessions: ClaudeSession[],
  { all, project, type, day, statuses }: Filter,
  statusOf: (session: ClaudeSession) => LiveStatus,
) {
  const listed: ClaudeSession[] = [];
  const counts: Live['counts'] = { waiting: 0, working: 0, idle: 0, ended: 0, elsewhere: 0 };
  const choices = { project: new Set<string>(), type: new Set<string>() };
  const usageBy: Record<keyof Live['usageBy'], Groups> = {
    day: new Map(),
    project: new Map(),
    type: new Map(),
  };
  for (const each of sessions) {
    const session = withItsRun(reader, each);
    if (!session.inBrain && isListed(session)) counts.elsewhere++;
    if (!session.inBrain && !all) continue;
    const status = statusOf(session);
    if (isListed(session)) counts[status]++;
    if (session.project) choices.project.add(session.project);
    if (session.type) choices.type.add(session.type);
    if (statuses && !statuses.includes(status)) continue;
    if ((project && session.project !== project) || (type && session.type !== type)) continue;

    const days = Object.entries(session.usage);
    if (days.length === 0) days.push([localDay(session.startedAt), NO_USAGE]);
    const count = session.main.warmUp ? 0 : 1;
    for (const [name, usage] of days) add(usageBy.day, name, count, usage);
    const chosen = days.filter(([name]) => !day || name === day);
    if (chosen.length === 0) continue;
    const usage = sumUsage(chosen.map(([, used]) => used));
    add(usageBy.project, session.project ?? null, count, usage);
    add(usageBy.type, session.type ?? null, count, usage);
    if (isListed(session)) listed.push(session);
  }
  return { listed, counts, choices, usageBy };
}
