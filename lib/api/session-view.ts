import type { ViewRequest } from '@/lib/access/view';
import type { Translatable } from '@/lib/contract/message';
import type { SessionView } from '@/lib/contract/views/sessions';
import { alwaysLinesOf, alwaysShareOf } from '@/lib/features/health/seen-health';
import { measuredFor } from '@/lib/features/live/measured';
import { sessionView } from '@/lib/features/sessions/session-views';
import { simulationOf } from '@/lib/features/sessions/visibility';

/** A manifest's estimate, beside the two other figures that its reader meets: Health's, and the measured one. */
export function comparedSessionView(request: ViewRequest): Translatable<SessionView> {
  const { brain, viewer, id, query } = request;
  const simulation = simulationOf(brain, viewer, query.get('tier'), query.get('project'));
  return {
    ...sessionView(request),
    always: { lines: alwaysLinesOf(brain), listed: alwaysShareOf(request, id, simulation).always },
    measured: measuredFor(request, id),
  };
}
