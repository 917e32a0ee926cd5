import type { View } from '@/lib/access/feature';
import { alwaysLinesOf, alwaysShareOf } from '@/lib/features/health/seen-health';
import { measuredFor } from '@/lib/features/live/measured';
import { sessionView } from '@/lib/features/sessions/session-views';
import { simulationOf } from '@/lib/features/sessions/visibility';

/** A manifest's estimate, beside the two other figures that its reader meets: Health's, and the measured one. */
export const comparedSessionView: View<'sessions/{id}'> = (request) => {
  const { brain, viewer, id, query } = request;
  const simulation = simulationOf(brain, viewer, query.get('tier'), query.get('project'));
  return {
    ...sessionView(request),
    always: { lines: alwaysLinesOf(brain), listed: alwaysShareOf(request, id, simulation).always },
    measured: measuredFor(request, id),
  };
};
