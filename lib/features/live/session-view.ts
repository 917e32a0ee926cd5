import { quote } from 'shell-quote';
import type { View } from '@/lib/access/feature';
import { notFound } from '@/lib/access/policy';
import { seenTurns } from '@/lib/access/records/seen-said';
import { onPage, pageOf, wholeNumber } from '@/lib/access/view';
import { groupBy, sumOf } from '@/lib/base/lists';
import { iso } from '@/lib/base/time';
import { viewPathOf } from '@/lib/brain/agent-view';
import type { Brain } from '@/lib/brain/brain';
import type { Moment, Timeline } from '@/lib/brain/live';
import { agentAt } from '@/lib/brain/roster';
import type { Turn } from '@/lib/brain/said';
import type { LiveSessionView } from '@/lib/contract/views/live';
import { continuingOf } from './continuing';
import {
  agentsLoadedBy,
  digestsOf,
  findSessions,
  readsOf,
  withItsRun,
  type ClaudeSession,
} from './sessions';
import { summarizeSession, targetOf } from './summary';

const CONTEXT_POINTS = 400;
const MOST_LOADS = 2000;

function editsOf(brain: Brain, session: ClaudeSession): LiveSessionView['edits'] {
  const edits = digestsOf(brain, session).flatMap((digest) => Object.entries(digest.edits));
  return [...groupBy(edits, ([path]) => path)].map(([path, each]) => ({
    path,
    count: sumOf(each, ([, count]) => count),
  }));
}

/** From the timeline while there is one. The digest knows only when each agent was last read. */
function loadsOf(brain: Brain, session: ClaudeSession, timeline: Timeline | undefined) {
  if (!timeline || timeline.partial)
    return agentsLoadedBy(brain, session).map(({ id, at }) => ({ agent: id, at: iso(at) }));
  const loaded = new Set(agentsLoadedBy(brain, session).map(({ id }) => id));
  return timeline.moments
    .filter(({ kind, failed }) => kind === 'tool' && !failed)
    .flatMap(({ at, action }) =>
      (action?.paths ?? []).flatMap((path) => {
        const agent = agentAt(brain, viewPathOf(path) ?? path)?.id;
        return agent && loaded.has(agent) ? [{ agent, at: iso(at) }] : [];
      }),
    )
    .slice(-MOST_LOADS);
}

function thinned<T>(points: T[], most: number): T[] {
  const stride = Math.ceil(points.length / most);
  return points.filter((_, index) => (points.length - 1 - index) % stride === 0);
}

/** The transcript's moments with their turns. Where it is gone, or lacks the turn asked for, the turns that were kept. */
function momentsOf(timeline: Timeline | undefined, turns: Turn[], asked: number): Moment[] {
  const kindOf = ({ speaker }: Turn) => (speaker === 'person' ? 'prompt' : 'message');
  const unmatched = groupBy(turns, (turn) => `${turn.at} ${kindOf(turn)}`);
  const moments = timeline?.moments.map((moment) => {
    const found = moment.subagent ? undefined : unmatched.get(`${moment.at} ${moment.kind}`);
    return Object.assign(moment, { turn: found?.shift()?.turn });
  });
  const isAsked = ({ turn }: Pick<Moment, 'turn'>) => turn === asked;
  if (moments && (moments.some(isAsked) || !turns.some(isAsked))) return moments;
  return turns.map((turn) => Object.assign(turn, { kind: kindOf(turn) } as const));
}

export const liveSessionView: View<'live/{id}'> = (request) => {
  const { brain, id, query } = request;
  const [found] = findSessions(brain, { id });
  if (!found || found.main.warmUp) throw notFound('session');
  const session = withItsRun(request, found);
  const { folder, bootTokens } = digestsOf(brain, session)[0] ?? {};
  const timeline = brain.live().timeline(id);
  const asked = wholeNumber(query, 'turn', -1);
  const turns = seenTurns(request, { kind: 'session', id });
  const moments = momentsOf(timeline, turns, asked).toReversed();
  const page = pageOf(query, moments.length, 200);
  const place = moments.findIndex(({ turn }) => turn === asked);
  // The usual page that has it, so that paging goes on from there.
  if (place !== -1 && page.offset === 0) page.offset = place - (place % (page.limit || 1));
  const resume = quote(timeline?.resume ?? []);
  return {
    ...summarizeSession(brain, session),
    run: session.run?.id ?? null,
    reads: [...readsOf(brain, session)].map(([path, { tokens, count, inBoot }]) => ({
      path,
      tokens,
      count,
      inBoot,
    })),
    edits: editsOf(brain, session),
    bootTokens: bootTokens ?? null,
    timeline: onPage(moments, page).map(
      ({ at, kind, text, action, failed = false, denied, subagent = null, turn = null }) => ({
        at: iso(at),
        kind,
        text: action ? targetOf(action) : (text ?? ''),
        tool: action?.tool ?? null,
        failed,
        denied,
        subagent,
        turn,
      }),
    ),
    page,
    contextOverTime: thinned(timeline?.context ?? [], CONTEXT_POINTS).map(({ at, tokens }) => ({
      at: iso(at),
      tokens,
    })),
    loads: loadsOf(brain, session, timeline),
    transcript: timeline ? (timeline.partial ? 'partial' : 'whole') : 'gone',
    continuing: continuingOf(request, session),
    resume: timeline ? (folder ? `${quote(['cd', folder])} && ${resume}` : resume) : null,
  };
};
