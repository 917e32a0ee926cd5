import { agentsOfConversation, runOfConversation } from '@/lib/access/records/seen-runs';
import { seenBy } from '@/lib/access/seen-brain';
import { seesSessions, type Reader, type Viewer, type Viewpoint } from '@/lib/access/viewer';
import { sumOf } from '@/lib/base/lists';
import { oncePer } from '@/lib/base/memoize';
import { iso } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { deriveEach } from '@/lib/brain/derive';
import type { DeedQuery } from '@/lib/brain/live';
import { canBeBroken } from '@/lib/brain/rules/breaks';
import { appliesTo, brainRulesOf, type Rule } from '@/lib/brain/rules/rules';
import type { RuleRecord } from '@/lib/contract/views/rules';
import {
  currentSessionsOf,
  pastSessionsOf,
  readsOf,
  type ClaudeSession,
} from '@/lib/features/live/sessions';

const MOST_BREACHES = 10;

interface Counted {
  session: ClaudeSession;
  project: string | undefined;
  /** A job's agents. Those that a session loaded are asked for when a rule needs them. */
  agents: (string | undefined)[];
}

interface Tally extends Pick<RuleRecord, 'before' | 'since'> {
  breaches: { session: ClaudeSession; at: number }[];
}

/** The sessions of this brain: those that used it, its jobs, and those in the folder of one of its projects. */
function countedAmong(host: Reader, list: (seen: Brain) => ClaudeSession[]): Counted[] {
  const folders = Object.entries(host.brain.host().settings.projects).map(([project, folder]) => ({
    project,
    found: host.brain.live().whoDid({ kind: 'folders', like: folder }),
  }));
  return list(host.brain).flatMap((session): Counted | [] => {
    const { id, main, startedAt } = session;
    if (main.byWorker) {
      const run = runOfConversation(host, id, startedAt);
      if (!run) return [];
      const agents = agentsOfConversation(host, run, id);
      return { session, project: run.given?.project ?? undefined, agents };
    }
    const inFolder = folders.find(({ found }) => found.has(id))?.project;
    const counts = !main.warmUp && (session.inBrain || inFolder);
    return counts ? { session, project: session.project ?? inFolder, agents: [] } : [];
  });
}

/** A session that was open when the rule was made counts on both sides, each with what it did then. */
function tallyOf(brain: Brain, rule: Rule, counted: Counted[]): Tally {
  const { createdAt = 0, agent, brokenBy, brokenByEdit } = rule;
  const whoDid = (kind: DeedQuery['kind'], like?: string) =>
    like === undefined ? undefined : brain.live().whoDid({ kind, like });
  const [known, loaded] = [whoDid('folders', ''), whoDid('agents', agent)];
  const breakers = [whoDid('commands', brokenBy), whoDid('edits', brokenByEdit)];
  const tally: Tally = {
    before: { sessions: 0, broken: 0 },
    since: { sessions: 0, broken: 0 },
    breaches: [],
  };
  for (const { session, project, agents } of counted) {
    // One whose commands were never read cannot be said to have kept the rule.
    if (canBeBroken(rule) && !known?.has(session.id)) continue;
    if (!appliesTo(rule, { project, agents: loaded?.has(session.id) ? [agent] : agents })) continue;
    const times = breakers.flatMap((found) => found?.get(session.id) ?? []);
    const at = Math.max(...times);
    if (session.startedAt < createdAt) tally.before.sessions++;
    if (Math.min(...times) < createdAt) tally.before.broken++;
    if (session.lastAt >= createdAt) tally.since.sessions++;
    if (at >= createdAt) tally.since.broken = tally.breaches.push({ session, at });
  }
  return tally;
}

const readerOf = oncePer((brain: Reader['brain'], viewer: Viewer): Reader => ({ brain, viewer }));

/** The same object at each call, so that what is derived from it is kept. */
export const readerFor = (viewpoint: Viewpoint) =>
  readerOf(seenBy(viewpoint).brain, viewpoint.viewer);

function talliesAmong(list: (seen: Brain) => ClaudeSession[]) {
  const countedOf = deriveEach((host: Reader) => countedAmong(host, list));
  return deriveEach(
    (host: Reader) =>
      new Map(
        brainRulesOf(host.brain).map((rule) => [
          rule.id,
          tallyOf(host.brain, rule, countedOf(host)),
        ]),
      ),
  );
}

/** A session at work leaves these alone, so years of sessions are not counted again at each of its lines. */
export const pastTalliesOf = talliesAmong(pastSessionsOf);
const currentTalliesOf = talliesAmong(currentSessionsOf);

function hadLoaded(
  brain: Brain,
  { id, path, createdAt = 0 }: Rule,
  session: ClaudeSession,
): boolean {
  // A job is given its rules when it starts.
  if (session.main.byWorker && session.startedAt >= createdAt) return true;
  if (brain.live().whoDid({ kind: 'rules', like: id }).has(session.id)) return true;
  // A transcript may hold only the start of a long file.
  return (readsOf(brain, session).get(path)?.lastAt ?? -1) >= createdAt;
}

/** A rule's record, for the host. Undefined for anyone else, and for a rule that is gone. */
export function ruleRecordOf(
  viewpoint: Viewpoint,
  { id }: Pick<Rule, 'id'>,
): RuleRecord | undefined {
  if (!seesSessions(viewpoint.viewer)) return undefined;
  const host = readerFor(viewpoint);
  const { brain } = host;
  const rule = brainRulesOf(brain).find((each) => each.id === id);
  if (!rule) return undefined;
  const tallies = [pastTalliesOf, currentTalliesOf].flatMap((of) => of(host).get(id) ?? []);
  const total = (side: 'before' | 'since') => ({
    sessions: sumOf(tallies, (tally) => tally[side].sessions),
    broken: sumOf(tallies, (tally) => tally[side].broken),
  });
  const breaches = tallies
    .flatMap((tally) => tally.breaches)
    .sort((a, b) => b.at - a.at)
    .slice(0, MOST_BREACHES)
    .map(({ session, at }) => ({
      session: session.id,
      at: iso(at),
      loaded: hadLoaded(brain, rule, session),
    }));
  return { before: total('before'), since: total('since'), breaches };
}
