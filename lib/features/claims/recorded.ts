import { groupBy } from '@/lib/base/lists';
import { isoOrNull, parseTime } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import type { Row } from '@/lib/brain/row';
import type { Recorded } from '@/lib/contract/views/claims';
import { liveStatesOf } from './live-states';

/** CORTEX's circuit breaker stops a session at this many failures in a row. */
const FAILURES_THAT_STOP = 3;

const bySession = (rows: readonly Row[]) => groupBy(rows, ({ sess_id }) => sess_id);

const tablesOf = derive((brain) => {
  const { sessions, agentLoads, circuitBreaker } = brain.database();

  return {
    sessions: bySession(sessions),
    loads: bySession(agentLoads.toReversed()),
    breakers: bySession(circuitBreaker),
  };
});

function numberIn(value: string | undefined): number | null {
  return value?.trim() && Number.isFinite(Number(value)) ? Number(value) : null;
}

/** What the brain's own files and tables hold on the session of this claim, if anything. */
export function recordedFor(brain: Brain, claim: string): Recorded | undefined {
  const { sessions, loads, breakers } = tablesOf(brain);
  const said = liveStatesOf(brain).get(claim);
  const [totals] = sessions.get(claim) ?? [];
  const [breaker] = breakers.get(claim) ?? [];
  const loaded = loads.get(claim) ?? [];
  if (!said && !totals && !breaker && loaded.length === 0) return undefined;

  const failures = numberIn(breaker?.fail_count) ?? 0;
  return {
    blocked: said?.status === 'blocked' || failures >= FAILURES_THAT_STOP,
    said: said ?? null,
    failures,
    lastFailureAt: isoOrNull(parseTime(breaker?.last_fail_at, 'utc')),
    tokens: numberIn(totals?.tokens_used),
    contextPeakPercent: numberIn(totals?.context_peak_pct),
    commits: numberIn(totals?.commits),
    agents: [...new Set(loaded.flatMap(({ agent }) => agent ?? []))],
  };
}
