import { z } from 'zod';
import type { Packet } from '@/lib/contract/packet';
import type { ClaimView } from '@/lib/contract/views/claims';
import { failed, returned, type Assignment, type Worker } from '../worker';
import { scopeTest } from './scope';

const NOTE_PATH = 'todo/claim-audit.md';
const ADD_NOTE = `Add a to-do to ${NOTE_PATH}`;
const LEAVE = 'Leave them as they are';
const MAX_LISTED = 20;

const choiceSchema = z.object({ answers: z.object({ choice: z.string() }) });

async function audit({ engine, packet }: Assignment) {
  const inScope = scopeTest(packet);
  const state = await engine.read('state', { limit: 5000 });
  const claims = state.claims
    .filter(({ id, scope }) => inScope(`claims/${id}.yml`) || scope.some(inScope))
    .reverse();
  const locks = state.locks.filter(({ path }) => inScope('locks') || (path && inScope(path)));
  const idsOf = (found: ClaimView[]) => found.map(({ id }) => id);
  return {
    stale: idsOf(claims.filter(({ stale }) => stale)),
    overlapping: idsOf(claims.filter(({ overlaps }) => overlaps.length > 0)),
    expiredLocks: locks.filter(({ expired }) => expired).length,
  };
}

/** Names no path: whoever reads the note may not be allowed to see a claim's files. */
function describe({ stale, overlapping, expiredLocks }: Awaited<ReturnType<typeof audit>>) {
  const list = (ids: string[]) =>
    ids.slice(0, MAX_LISTED).join(', ') +
    (ids.length > MAX_LISTED ? ` and ${ids.length - MAX_LISTED} more` : '');
  return [
    stale.length > 0 && `Stale claims: ${list(stale)}.`,
    overlapping.length > 0 && `Overlapping claims: ${list(overlapping)}.`,
    expiredLocks > 0 && `Expired locks: ${expiredLocks}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** An authorization is a decision too, but it does not answer this agent's question. */
function choiceIn({ payload }: Packet): string | undefined {
  const { memory } = payload.context;
  const asked = memory.find(({ type }) => type === 'escalate')?.seq ?? Infinity;
  for (const entry of memory.filter(({ type }) => type === 'decision').reverse()) {
    const answer = choiceSchema.safeParse(entry.payload);
    if (answer.success) return answer.data.answers.choice;
    if (entry.seq > asked) return LEAVE;
  }
  return undefined;
}

export const auditClaims: Worker = async (assignment) => {
  const findings = await audit(assignment);
  const summary = describe(findings);
  if (!summary) return returned({ text: 'No claim or lock needs attention.', ...findings });

  const choice = choiceIn(assignment.packet);
  if (choice === undefined) {
    const context = `${summary} What should be done about them?`;
    return { signal: 'ESCALATE', payload: { context, options: [ADD_NOTE, LEAVE] } };
  }
  if (choice !== ADD_NOTE) return returned({ text: `${summary} Left as they are.`, ...findings });

  // The key keeps a task that is resumed after a crash from adding its note twice.
  const written = await assignment.engine.write({
    action: { type: 'note.append', path: NOTE_PATH, text: `- [ ] Close or renew. ${summary}` },
    key: `claim-audit:${assignment.task}`,
  });
  if (!written.ok) return failed(`${NOTE_PATH} could not be written: ${written.message}`);
  return returned({ text: `${summary} Noted in ${NOTE_PATH}.`, note: NOTE_PATH, ...findings });
};
