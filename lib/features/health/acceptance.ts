import { z } from 'zod';
import { seesSessions, type Viewer } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { ledger } from '@/lib/brain/ledger';
import { diagnosticSchema } from '@/lib/contract/common';
import type { Observation } from './observation';
import { findingKey } from './seen-health';

const acceptedSchema = z.object({
  id: z.string(),
  severity: diagnosticSchema.shape.severity,
  size: z.number().optional(),
});

/** What was accepted is set aside for everyone. Only those who decide it read the reasons. */
export const acceptanceLog = ledger(
  'accepted',
  z.union([
    z.object({ accept: z.array(acceptedSchema), reason: z.string(), at: z.string() }),
    z.object({ restore: z.array(z.string()) }),
  ]),
  ({ viewer }: Asker, lines) =>
    viewer && seesSessions(viewer)
      ? lines
      : lines.map((line) => ('reason' in line ? { ...line, reason: '' } : line)),
);

type Acceptance = z.infer<typeof acceptedSchema> & { reason: string; at: string };

export type Acceptances = Map<string, Acceptance>;
type Asker = { brain: Brain; viewer?: Viewer };

export function acceptancesFor(asker: Asker): Acceptances {
  const acceptances = new Map<string, Acceptance>();
  for (const line of acceptanceLog.linesFor(asker)) {
    if ('restore' in line) for (const id of line.restore) acceptances.delete(id);
    else
      for (const each of line.accept)
        acceptances.set(each.id, { ...each, reason: line.reason, at: line.at });
  }
  return acceptances;
}

export const mayAccept = (viewer: Viewer) => seesSessions(viewer) && !viewer.principal.readOnly;

export const SEVERITIES = ['error', 'warning', 'info'];

function isWorse(now: Observation, then: Acceptance): boolean {
  return (
    SEVERITIES.indexOf(now.severity) < SEVERITIES.indexOf(then.severity) ||
    (now.size ?? 0) > (then.size ?? 0)
  );
}

export type Judged = Observation & { id: string };

/** Gives each finding its id, and sets aside those that were accepted and have got no worse. */
export function sortByAcceptance(brain: Brain, observations: readonly Observation[]) {
  const acceptances = acceptancesFor({ brain });
  const repeats = new Map<string, number>();
  const open: Judged[] = [];
  const accepted: Judged[] = [];
  for (const observation of observations) {
    const key = findingKey(brain, observation);
    // Counted by severity, so that a failure has the same id in a list of the failures alone.
    const counter = `${key} ${observation.severity}`;
    const earlier = repeats.get(counter) ?? 0;
    repeats.set(counter, earlier + 1);
    const id = earlier > 0 ? `${key}:${earlier}` : key;
    const acceptance = acceptances.get(id);
    const accept = acceptance && {
      reason: acceptance.reason,
      at: acceptance.at,
      worse: isWorse(observation, acceptance),
    };
    (accept && !accept.worse ? accepted : open).push({ ...observation, id, acceptance: accept });
  }
  return { open, accepted };
}
