import { computed, type ReadonlySignal } from '@preact/signals-core';
import { LRUCache } from 'lru-cache';
import type { View } from '@/lib/access/feature';
import { perViewer } from '@/lib/access/per-viewer';
import { notFound } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import { onPage, pageOf } from '@/lib/access/view';
import { seesSessions } from '@/lib/access/viewer';
import { contextOf } from '@/lib/base/usage';
import type { Brain } from '@/lib/brain/brain';
import type { Live, LiveStatus } from '@/lib/contract/views/live';
import { requestsOf } from './permissions';
import { currentSessionsOf, isOwnWork, pastSessionsOf, type ClaudeSession } from './sessions';
import { liveStatusOf } from './status';
import { summarizeSession } from './summary';
import { merged, tally, type Filter, type Group, type Tally } from './tally';

const ORDER: LiveStatus[] = ['waiting', 'working', 'idle', 'ended'];
const DAYS_CHARTED = 60;
const GROUPS_CHARTED = 30;
const CACHED_FILTERS = 8;

/** The past sessions are tallied once for each filter, so a session at work does not count them again. */
const pastTalliesFor = perViewer(
  (whole) =>
    new LRUCache<string, ReadonlySignal<Tally>, Filter>({
      max: CACHED_FILTERS,
      memoMethod: (_key, _stale, { context: filter }) => {
        const reader = seenBy(whole);
        return computed(() => tally(reader, pastSessionsOf(reader.brain), filter, () => 'ended'));
      },
    }),
);

export function countWaiting(brain: Brain): number {
  return currentSessionsOf(brain).filter(
    (session) => isOwnWork(session) && liveStatusOf(brain, session).status === 'waiting',
  ).length;
}

export const liveView: View<'live'> = (request) => {
  if (!seesSessions(request.viewer)) throw notFound('view');
  const { brain, query } = request;
  const { following, examples, progress, trouble } = brain.live();
  const [project, type, day, status, all] = ['project', 'type', 'day', 'status', 'all'].map(
    (name) => query.get(name) || undefined,
  );
  const filter = { project, type, day, statuses: status?.split(','), all: all === '1' };
  const statusOf = (session: ClaudeSession) => liveStatusOf(brain, session).status;
  const sessions = currentSessionsOf(brain).toSorted(
    (a, b) => ORDER.indexOf(statusOf(a)) - ORDER.indexOf(statusOf(b)),
  );
  const current = tally(request, sessions, filter, statusOf);
  const past = pastTalliesFor(request).memo(JSON.stringify(filter), { context: filter }).value;

  const page = pageOf(query, current.listed.length + past.listed.length, 50);
  const listed = current.listed.concat(past.listed.slice(0, page.offset + page.limit));
  const count = (name: keyof Live['counts']) => current.counts[name] + past.counts[name];
  const groups = (by: keyof Live['usageBy']) => merged(current.usageBy[by], past.usageBy[by]);
  const size = ({ usage }: Group) => contextOf(usage) + usage.output;
  const largest = (by: 'project' | 'type') =>
    groups(by)
      .sort((a, b) => size(b) - size(a))
      .slice(0, GROUPS_CHARTED);
  const days = groups('day').sort((a, b) => (String(a.name) < String(b.name) ? -1 : 1));
  const choices = (of: 'project' | 'type') =>
    [...new Set([...current.choices[of], ...past.choices[of]])].sort();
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
      elsewhere: count('elsewhere'),
    },
    usageBy: { day: days.slice(-DAYS_CHARTED), project: largest('project'), type: largest('type') },
    choices: { project: choices('project'), type: choices('type') },
    diagnostics: trouble ? [trouble] : [],
  };
};
