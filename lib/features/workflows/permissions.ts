import { joined, say, type Text } from '@/lib/contract/message';
import type { Permission } from '@/lib/contract/worker';
import type { ActionOf } from '@/lib/contract/write';
import type { Draft } from './draft';
import type { RunEvent } from './events';
import { openInteractions, type Interaction, type Run } from './run';

const ALLOWED = { approve: 'once', modify: 'run', reject: 'no' } as const;

/** Ends the sentence of a decision, with what the person said if they said anything. */
export function withRemark(decided: Text, remark: Text | undefined): Text {
  return remark
    ? say('workflows.decision-with-remark', { decided, remark })
    : joined([decided, '.'], '');
}

/** The permission that a step's worker waits for. It asks for one at a time. */
export function awaitedPermission(run: Run, index: number): Interaction | undefined {
  return openInteractions(run).find(({ permission, step }) => permission && step === index);
}

export function permissionOf(run: Run, { interaction }: RunEvent): Permission | undefined {
  return interaction && run.interactions.get(interaction.id)?.permission;
}

export function isAllowedForRun(run: Run, { fingerprint }: Permission): boolean {
  return run.events.some(
    (event) => event.allowed === 'run' && permissionOf(run, event)?.fingerprint === fingerprint,
  );
}

/** The answer to the last permission that a step asked for, as a list of none or one. */
export function lastAnswer(run: Run, index: number) {
  const last = run.events.findLast((event) => event.step === index && permissionOf(run, event));
  return last?.allowed && last.interaction
    ? [{ id: last.interaction.id, allowed: last.allowed !== 'no', text: String(last.text) }]
    : [];
}

/** The step's lease and timeout, put off by as long as the question was open. */
export function leaseAfter(draft: Draft, { step, openedAt }: Interaction): RunEvent['lease'] {
  const lease = step === undefined ? undefined : draft.step(step).lease;
  const waited = Math.max(0, draft.at - openedAt);
  return (
    lease && { ...lease, until: lease.until + waited, limit: lease.limit && lease.limit + waited }
  );
}

/** Records the answer, and gives it in words. The step goes on running whatever it is. */
export function answerPermission(
  draft: Draft,
  interaction: Interaction,
  { decision, note }: ActionOf<'interaction.answer'>,
  by: string,
): Text {
  const { id, level, step, permission } = interaction;
  const allowed = ALLOWED[decision];
  const told = say('workflows.permission-answered', { tool: permission?.tool, allowed });
  draft.emit({
    type: 'decision',
    step,
    by,
    text: withRemark(say('workflows.permission-answered-by', { told, by }), note),
    interaction: { id, level, status: 'RESOLVED' },
    allowed,
    lease: leaseAfter(draft, interaction),
  });
  return told;
}
