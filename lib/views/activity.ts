import type { Activity } from '@/lib/contract/views/graph';
import { nodeFor } from '@/lib/policy/names';
import { activeClaimsOf, claimsOf } from '@/lib/state/claims';
import { isoOrNull, parseTime } from '@/lib/text/time';
import type { ViewRequest } from './view';

const RECENT_SIGNALS = 20;

export function activityView({ brain, viewer }: ViewRequest): Activity {
  /** A signal's end is an agent, or the claim that an agent holds. */
  const nodeOf = (name = '') =>
    nodeFor(brain, viewer, claimsOf(brain).get(name)?.row.agent ?? name);

  const working = new Map<string, string>();
  for (const { id } of activeClaimsOf(brain).toReversed()) {
    const agent = nodeOf(id);
    if (agent) working.set(agent, `Holds the claim ${id}`);
  }
  const signals = brain
    .database()
    .signals.slice(0, RECENT_SIGNALS)
    .flatMap(({ sig_id: id, from_sess, to_sess, type = 'SIGNAL', created_at }) => {
      const [from, to] = [nodeOf(from_sess), nodeOf(to_sess)];
      const at = isoOrNull(parseTime(created_at, 'utc'));
      return id && from && to && from !== to ? [{ id, from, to, signal: type, at }] : [];
    });
  return { working: [...working].map(([agent, reason]) => ({ agent, reason })), signals };
}
