import type { RunEvent } from '@/lib/brain/runs/events';
import type { Interaction } from '@/lib/brain/runs/run';
import { joined, say, type Text } from '@/lib/contract/message';
import type { ActionOf } from '@/lib/contract/write';
import { Draft } from './draft';

const ALLOWED = { approve: 'once', modify: 'run', reject: 'no' } as const;

/** Ends the sentence of a decision, with what the person said if they said anything. */
export function withRemark(decided: Text, remark: Text | undefined): Text {
  return remark
    ? say('workflows.decision-with-remark', { decided, remark })
    : joined([decided, '.'], '');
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
  { decision, note, always }: ActionOf<'interaction.answer'>,
  by: string,
): Text {
  const { id, level, step, permission } = interaction;
  const allowed = ALLOWED[decision];
  const told = always
    ? say('job-page.allowed-always', { tool: permission?.tool })
    : say('workflows.permission-answered', { tool: permission?.tool, allowed });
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
