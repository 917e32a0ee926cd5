import { z } from 'zod';
import type { BrainNotification } from '@/lib/contract/views/proactive';
import type { ActionOf } from '@/lib/contract/write';
import { failuresFor } from '@/lib/health/checks';
import { awaitedProposals } from '@/lib/learning/access';
import { SCRIBE } from '@/lib/learning/scribe';
import { shownData } from '@/lib/policy/names';
import type { Reader } from '@/lib/policy/viewer';
import { listedRunsOf, openQuestionsOf } from '@/lib/runs/overview';
import { slug } from '@/lib/text/fold';
import { truncate } from '@/lib/text/lines';
import { DAY, HOUR, iso, MINUTE } from '@/lib/text/time';
import { interactionView, listedSummary } from '@/lib/views/run-parts';
import { ledger } from '@/lib/write/ledger';
import type { Plan } from '@/lib/write/plan';
import { briefingsFor } from './briefing-log';

const EXPIRY_WARNING = 12 * HOUR;
const NEWS_LIFETIME = 7 * DAY;
const BURST_GAP = 5 * MINUTE;
const BURST_SIZE = 3;
/** Of each source. Nobody reads more, and the panels have them all. */
const MOST = 100;

const marks = ledger('read', z.object({ user: z.string(), ids: z.array(z.string()) }));

export interface Notice extends Pick<
  BrainNotification,
  'id' | 'kind' | 'text' | 'link' | 'awaits'
> {
  time: number | undefined;
  /** What a burst of its like is called, and where that leads. */
  burst: { label: string; link: string };
}

function link(page: string, name: string, id: string): string {
  return `${page}?${name}=${encodeURIComponent(id)}`;
}

function questions(reader: Reader): Notice[] {
  return openQuestionsOf(reader.brain)
    .slice(0, MOST)
    .map(({ run, interaction }) => {
      const { id, workflow, title } = interactionView(reader, run, interaction);
      return {
        // A question that goes up a level is news again.
        id: `question:${id}${interaction.level > 0 ? `@${interaction.level}` : ''}`,
        kind: 'question',
        text: `${workflow}: ${title}`,
        link: link('/ambient', 'interaction', id),
        awaits: true,
        time: interaction.openedAt,
        burst: { label: `questions in ${workflow}`, link: link('/ambient', 'run', run.id) },
      };
    });
}

function finishedRuns(reader: Reader): Notice[] {
  return listedRunsOf(reader.brain)
    .filter(({ outcome }) => outcome === 'succeeded' || outcome === 'failed')
    .slice(0, MOST)
    .filter(
      ({ endedAt, startedAt }) => !reader.brain.isPast((endedAt ?? startedAt) + NEWS_LIFETIME),
    )
    .map((run) => {
      const failed = run.outcome === 'failed';
      const { reason } = listedSummary(reader, run);
      return {
        id: `run:${run.id}:${run.endedAt ?? 0}`,
        kind: failed ? 'run_failed' : 'run_finished',
        text: `${run.workflow} ${failed ? 'failed' : 'finished'}${reason ? `. ${reason}` : ''}`,
        link: link('/ambient', 'run', run.id),
        awaits: false,
        time: run.endedAt ?? run.startedAt,
        burst: {
          label: `runs of ${run.workflow} ${failed ? 'failed' : 'finished'}`,
          link: link('/ambient', 'workflow', run.workflow),
        },
      };
    });
}

function proposals(reader: Reader): Notice[] {
  return awaitedProposals(reader)
    .slice(0, MOST)
    .map(({ id, by, pattern, createdAt, expiresAt }) => {
      const expiring = reader.brain.isPast(expiresAt - EXPIRY_WARNING);
      const [kind, lead, label] = expiring
        ? (['proposal_expiring', 'Expires soon', 'proposals expire soon'] as const)
        : by === SCRIBE
          ? (['pattern', 'Pattern', 'patterns were noticed'] as const)
          : (['proposal', 'Proposal', 'new proposals'] as const);
      return {
        id: `${kind}:${id}`,
        kind,
        text: `${lead}: ${shownData(reader, pattern)}`,
        link: link('/proposals', 'proposal', id),
        awaits: true,
        time: expiring ? Math.max(createdAt, expiresAt - EXPIRY_WARNING) : createdAt,
        burst: { label, link: '/proposals' },
      };
    });
}

function healthFailures({ brain, viewer }: Reader): Notice[] {
  const notices = failuresFor(brain, viewer)
    .slice(0, MOST)
    .map(({ code, path, message }): Notice => ({
      // A count that moves does not make a failure new.
      id: `health:${code}:${path ?? slug(message.replace(/[\d,]/g, '')).slice(0, 60)}`,
      kind: 'health',
      text: path ? `${path}: ${message}` : message,
      link: link('/health', 'code', code),
      awaits: false,
      time: undefined,
      burst: { label: 'health failures', link: '/health' },
    }));
  return [...new Map(notices.map((notice) => [notice.id, notice])).values()];
}

function briefings({ brain, viewer }: Reader): Notice[] {
  return briefingsFor(brain, viewer)
    .slice(0, 7)
    .filter(({ at }) => !brain.isPast(at + NEWS_LIFETIME))
    .map(({ id, at }) => ({
      id: `briefing:${id}`,
      kind: 'briefing',
      text: 'Your briefing is ready.',
      link: link('/', 'briefing', id),
      awaits: false,
      time: at,
      burst: { label: 'briefings are ready', link: link('/', 'briefing', id) },
    }));
}

/** Derived from the brain as it is, so one goes away with its cause and none can be lost. */
export function noticesFor(reader: Reader): Notice[] {
  const rank = ({ kind, awaits }: Notice) =>
    kind === 'question' ? 0 : awaits ? 1 : kind === 'health' ? 2 : 3;
  return [questions, proposals, healthFailures, finishedRuns, briefings]
    .flatMap((source) => source(reader))
    .sort((a, b) => rank(a) - rank(b) || (b.time ?? 0) - (a.time ?? 0));
}

function intoBursts(notices: Notice[]): Notice[][] {
  const bursts: Notice[][] = [];
  const latest = new Map<string, Notice[]>();
  for (const notice of notices) {
    const burst = latest.get(notice.burst.label);
    if (burst && (burst.at(-1)?.time ?? 0) - (notice.time ?? 0) <= BURST_GAP) burst.push(notice);
    else latest.set(notice.burst.label, (bursts[bursts.length] = [notice]));
  }
  return bursts.flatMap((burst) =>
    burst.length < BURST_SIZE ? burst.map((notice) => [notice]) : [burst],
  );
}

function readIds({ brain, viewer }: Reader): Set<string> {
  return new Set(marks.linesOf(brain).flatMap(({ user, ids }) => (user === viewer.id ? ids : [])));
}

export function notificationsFor(reader: Reader, grouped: boolean): BrainNotification[] {
  const notices = noticesFor(reader);
  const read = readIds(reader);
  return (grouped ? intoBursts(notices) : notices.map((notice) => [notice])).flatMap(
    ([first, ...rest]) => {
      if (!first) return [];
      const { id, kind, awaits, time, burst } = first;
      const ids = [id, ...rest.map((notice) => notice.id)];
      return {
        id,
        kind,
        text: truncate(
          rest.length > 0 ? `${ids.length} ${burst.label}. The latest: ${first.text}` : first.text,
          300,
        ),
        link: rest.length > 0 ? burst.link : first.link,
        at: time === undefined ? null : iso(time),
        ids,
        awaits,
        read: ids.every((each) => read.has(each)),
      };
    },
  );
}

export function planMarkRead(reader: Reader, action: ActionOf<'notifications.read'>): Plan {
  const read = readIds(reader);
  const ids = noticesFor(reader)
    .map(({ id }) => id)
    .filter((id) => !read.has(id) && (action.ids?.includes(id) ?? true));
  return {
    summary: 'Marked as read',
    appends: ids.length > 0 ? marks.append({ user: reader.viewer.id, ids }) : [],
  };
}
