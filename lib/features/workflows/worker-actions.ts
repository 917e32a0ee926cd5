import type { WriteContext } from '@/lib/access/viewer';
import type { Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import type { Terms } from '@/lib/contract/worker';
import type { ActionOf } from '@/lib/contract/write';
import { budgetLeft, dollars } from './budget';
import type { RunEvent } from './events';
import { simpleLadder } from './oversight';
import { awaitedPermission, isAllowedForRun, leaseAfter, permissionOf } from './permissions';
import type { Run } from './run';
import { fenced } from './signal-task';

function eventsSince(run: Run, index: number, isStart: (event: RunEvent) => unknown): RunEvent[] {
  const own = run.events.filter(({ step }) => step === index);
  return own.slice(own.findLastIndex(isStart) + 1);
}

/** After an error the step starts a new one, since the fault may lie in the conversation. */
function conversationOf(run: Run, index: number): string | undefined {
  return eventsSince(
    run,
    index,
    ({ fresh, result }) => fresh || result?.status === 'error',
  ).findLast(({ conversation }) => conversation)?.conversation;
}

/** What was denied since the worker last answered, so that a crash does not wipe the slate. */
function deniedIn(run: Run, index: number): string[] {
  return eventsSince(
    run,
    index,
    ({ fresh, result, to }) => fresh || result || to === 'escalated',
  ).flatMap((event) => {
    const refused = event.allowed === 'no' && permissionOf(run, event);
    return refused ? `${refused.tool} ${refused.target}` : (event.denied ?? []);
  });
}

/** Gives the terms of an attempt. The conversation's id is in the log before any process has it. */
export function planBegin(context: WriteContext, action: ActionOf<'task.begin'>): Plan {
  return fenced(context, action, 'A start', (draft, { index, step }) => {
    const { run } = draft;
    const earlier = action.anew ? undefined : conversationOf(run, index);
    const conversation = earlier ?? action.conversation;
    const budgetUsd = Math.min(step.budgetUsd ?? Infinity, budgetLeft(run));
    const terms: Terms = {
      conversation,
      resumes: earlier !== undefined,
      model: step.model,
      turns: step.turns,
      budgetUsd: Number.isFinite(budgetUsd) ? budgetUsd : undefined,
      denied: deniedIn(run, index),
    };
    const text = earlier
      ? 'The worker resumes its conversation.'
      : `${action.anew ? 'Its conversation is gone, so the' : 'The'} worker starts a new conversation.`;
    draft.emit({ type: 'status', step: index, text, conversation });
    return draft.toPlan('Began an attempt', { result: { terms } });
  });
}

export function planSpend(context: WriteContext, action: ActionOf<'task.spend'>): Plan {
  return fenced(context, action, 'A cost', (draft, { index }) => {
    const { costUsd, denied } = action;
    draft.emit({
      type: 'status',
      step: index,
      text: `It cost ${dollars(costUsd)}.`,
      costUsd,
      denied,
    });
    return draft.toPlan('Noted a cost', { result: { budgetSpent: budgetLeft(draft.run) <= 0 } });
  });
}

/** Asks for a permission, unless the run has it already. With none, withdraws the one that is open. */
export function planAsk(context: WriteContext, action: ActionOf<'task.ask'>): Plan {
  return fenced(context, action, 'A request', (draft, { index }, { agent }) => {
    const { permission } = action;
    const awaited = awaitedPermission(draft.run, index);
    if (!permission) {
      if (!awaited) return { summary: 'No permission is awaited' };
      draft.withdraw(index);
      const lease = leaseAfter(draft, awaited);
      draft.emit({ type: 'status', step: index, text: 'The worker no longer waits.', lease });
      return draft.toPlan('Withdrew a request');
    }
    if (awaited) throw new Refusal('conflict', 'This task waits for another permission already.');
    const { tool } = permission;
    if (isAllowedForRun(draft.run, permission)) {
      const text = `This use of ${tool} is allowed for the run.`;
      draft.emit({ type: 'status', step: index, text });
      return draft.toPlan(`Allowed ${tool}`, { result: { allowed: true } });
    }
    // The title and the text reach forks too, so the command is in neither.
    draft.ask(
      {
        kind: 'authorization',
        about: 'permission',
        title: `Allow ${tool}?`,
        questions: [],
        ladder: simpleLadder(['owner']),
        permission,
      },
      { type: 'question', step: index, text: `${agent} asks to use ${tool}.` },
    );
    const question = awaitedPermission(draft.run, index)?.id;
    return draft.toPlan(`Asked to use ${tool}`, { result: { question } });
  });
}
