import { nodeFor } from '@/lib/access/names';
import type { ViewRequest } from '@/lib/access/view';
import { isoOrNull, parseTime } from '@/lib/base/text/time';
import type { Brain } from '@/lib/brain/brain';
import { activeClaimsOf, claimsOf } from '@/lib/brain/claims';
import type { Activity } from '@/lib/contract/views/graph';
import { senderOf } from '@/lib/features/workflows/permits';
import { openSteps } from '@/lib/features/workflows/run';
import { runsOf } from '@/lib/features/workflows/runs';

const RECENT_SIGNALS = 20;

const RECENT_RUNS = 10;
const FROM_WORKER = ['return', 'error', 'checkpoint', 'escalate', 'blocked_on', 'handoff'];

function runSignals(
  brain: Brain,
  nodeOf: (name?: string) => string | undefined,
): Activity['signals'] {
  const sender = nodeOf(senderOf(brain));
  const { all, unfinished } = runsOf(brain);
  return [...new Set([...unfinished, ...all.slice(-RECENT_RUNS)])].flatMap((run) =>
    run.events.slice(-RECENT_SIGNALS).flatMap(({ seq, at, type, step, handedTo }) => {
      if (step === undefined || (type !== 'spawn' && !FROM_WORKER.includes(type))) return [];
      const worker = nodeOf(run.steps[step]?.lease?.agent);
      const [from, to] =
        type === 'spawn' ? [sender, worker] : [worker, handedTo ? nodeOf(handedTo) : sender];
      return from && to && from !== to
        ? [{ id: `${run.id}:${seq}`, from, to, signal: type.toUpperCase(), at: isoOrNull(at) }]
        : [];
    }),
  );
}

export function activityView({ brain, viewer }: ViewRequest): Activity {
  /** A signal's end is an agent, or the claim that an agent holds. */
  const nodeOf = (name = '') =>
    nodeFor(brain, viewer, claimsOf(brain).get(name)?.row.agent ?? name);

  const working = new Map<string, string>();
  for (const { id } of activeClaimsOf(brain).toReversed()) {
    const agent = nodeOf(id);
    if (agent) working.set(agent, `Holds the claim ${id}`);
  }
  for (const run of runsOf(brain).unfinished) {
    for (const { status, lease } of openSteps(run)) {
      const agent = status === 'running' && nodeOf(lease?.agent);
      if (agent) working.set(agent, `Runs a task of ${run.definition.id}`);
    }
  }
  const stored = brain
    .database()
    .signals.slice(0, RECENT_SIGNALS)
    .flatMap(({ sig_id: id, from_sess, to_sess, type = 'SIGNAL', created_at }) => {
      const [from, to] = [nodeOf(from_sess), nodeOf(to_sess)];
      const at = isoOrNull(parseTime(created_at, 'utc'));
      return id && from && to && from !== to ? [{ id, from, to, signal: type, at }] : [];
    });
  const signals = [...stored, ...runSignals(brain, nodeOf)]
    .sort((a, b) => (b.at ?? '').localeCompare(a.at ?? ''))
    .slice(0, RECENT_SIGNALS);
  return { working: [...working].map(([agent, reason]) => ({ agent, reason })), signals };
}
