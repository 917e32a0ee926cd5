import type { Permission } from '@/lib/contract/worker';
import type { ActionOf } from '@/lib/contract/write';
import type { Draft } from './draft';
import type { RunEvent } from './events';
import { openInteractions, type Interaction, type Run } from './run';

const ANSWERS = {
  approve: { allowed: 'once', words: 'allowed once' },
  modify: { allowed: 'run', words: 'allowed for this run' },
  reject: { allowed: 'no', words: 'denied' },
} as const;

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
    ? [{ id: last.interaction.id, allowed: last.allowed !== 'no', text: last.text }]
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
): string {
  const { id, level, step, permission } = interaction;
  const { allowed, words } = ANSWERS[decision];
  const told = `${permission?.tool} was ${words}`;
  draft.emit({
    type: 'decision',
    step,
    by,
    text: `${told} by ${by}${note ? `: ${note}` : '.'}`,
    interaction: { id, level, status: 'RESOLVED' },
    allowed,
    lease: leaseAfter(draft, interaction),
  });
  return told;
}
