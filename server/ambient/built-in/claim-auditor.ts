import { z } from 'zod';
import { joined, say } from '@/lib/contract/message';
import type { Packet } from '@/lib/contract/packet';
import type { ClaimView } from '@/lib/contract/views/claims';
import { concluded, escalated, failed, type Assignment, type Worker } from '../worker';
import { scopeTest } from '@/lib/base/scope';

const NOTE_PATH = 'todo/claim-audit.md';
const ADD_NOTE = say('runner.add-todo', { notePath: NOTE_PATH });
const LEAVE = say('runner.leave-unchanged');
const MAX_LISTED = 20;

const choiceSchema = z.object({ answers: z.object({ choice: z.string() }) });

async function audit({ engine, packet }: Assignment) {
  const inScope = scopeTest(packet.scope.files);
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
  const list = (ids: string[]) => {
    const listed = ids.slice(0, MAX_LISTED).join(', ');
    const more = ids.length - MAX_LISTED;
    return more > 0 ? say('runner.and-more', { listed, more }) : listed;
  };
  return joined([
    stale.length > 0 && say('runner.stale-claims', { stale: list(stale) }),
    overlapping.length > 0 && say('runner.overlapping-claims', { overlapping: list(overlapping) }),
    expiredLocks > 0 && say('runner.expired-locks', { expiredLocks }),
  ]);
}

/** An authorization is a decision too, but it does not answer this agent's question. */
function choiceIn({ payload }: Packet): string | undefined {
  const { memory } = payload.context;
  const asked = memory.find(({ type }) => type === 'escalate')?.seq ?? Infinity;
  for (const entry of memory.filter(({ type }) => type === 'decision').reverse()) {
    const answer = choiceSchema.safeParse(entry.payload);
    if (answer.success) return answer.data.answers.choice;
    if (entry.seq > asked) return String(LEAVE);
  }
  return undefined;
}

export const auditClaims: Worker = async (assignment) => {
  const findings = await audit(assignment);
  const summary = describe(findings);
  if (!summary) return concluded(say('runner.claims-all-fine'), findings);

  const choice = choiceIn(assignment.packet);
  if (choice === undefined) {
    const context = say('runner.findings-question', { summary });
    return escalated(context, [ADD_NOTE, LEAVE]);
  }
  if (choice !== String(ADD_NOTE))
    return concluded(say('runner.left-unchanged', { summary }), findings);

  // The key keeps a task that is resumed after a crash from adding its note twice.
  const written = await assignment.engine.write({
    // In English: it is written in a file of the brain.
    action: { type: 'note.append', path: NOTE_PATH, text: `- [ ] Close or renew. ${summary}` },
    key: `claim-audit:${assignment.task}`,
  });
  if (!written.ok)
    return failed(
      say('runner.note-write-failed', {
        notePath: NOTE_PATH,
        message: written.message,
      }),
    );
  return concluded(say('runner.noted-in', { summary, notePath: NOTE_PATH }), {
    note: NOTE_PATH,
    ...findings,
  });
};
