import type { Planner } from '@/lib/access/feature';
import { seenBy } from '@/lib/access/seen-brain';
import { seesSessions, type WriteContext } from '@/lib/access/viewer';
import { iso } from '@/lib/base/time';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { forbidden } from '@/lib/contract/refusals';
import type { ActionOf } from '@/lib/contract/write';
import { acceptanceLog, type Judged } from './acceptance';
import { findingsFor } from './checks';

function chosen(
  context: WriteContext,
  among: 'open' | 'accepted',
  { code, id }: ActionOf<'health.accept' | 'health.restore'>,
): Judged[] {
  if (!seesSessions(context.viewer)) throw forbidden('health.accept-owner-only');
  const findings = findingsFor(seenBy(context))[among].filter(
    (finding) => finding.code === code && (id === undefined || finding.id === id),
  );
  if (findings.length > 0) return findings;
  throw new Refusal(
    'not_found',
    among === 'open'
      ? say('health.open-finding-not-found')
      : say('health.accepted-finding-not-found'),
  );
}

/** A group is accepted as the findings that it has now, so a later one still shows. */
export const planAccept: Planner<'health.accept'> = (context, action) => {
  const { brain } = context;
  const accept = chosen(context, 'open', action).map(({ id, severity, size }) => ({
    id,
    severity,
    size,
  }));
  return {
    summary:
      accept.length === 1
        ? say('health.accepted-the-finding')
        : say('health.accepted-findings', { count: accept.length }),
    appends: acceptanceLog.append(brain, { accept, reason: action.reason, at: iso(brain.now()) }),
  };
};

export const planRestore: Planner<'health.restore'> = (context, action) => {
  const restore = chosen(context, 'accepted', action).map(({ id }) => id);
  return {
    summary:
      restore.length === 1
        ? say('health.finding-restored')
        : say('health.findings-restored', { count: restore.length }),
    appends: acceptanceLog.append(context.brain, { restore }),
  };
};
