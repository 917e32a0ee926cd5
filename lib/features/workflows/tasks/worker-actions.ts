import type { WriteContext } from '@/lib/access/viewer';
import { rulesOf } from '@/lib/brain/host';
import type { Plan } from '@/lib/brain/plan';
import { budgetLeft, dollars } from '@/lib/brain/runs/budget';
import type { RunEvent } from '@/lib/brain/runs/events';
import { awaitedPermission, isAllowedForRun, permissionOf } from '@/lib/brain/runs/permissions';
import type { Run } from '@/lib/brain/runs/run';
import { backOff, describeWait, keptWait } from '@/lib/brain/runs/worker-wait';
import { simpleLadder } from '@/lib/brain/workflows/oversight';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { Terms } from '@/lib/contract/worker';
import type { ActionOf } from '@/lib/contract/write';
import { fenced } from '../machine/fencing';
import { leaseAfter } from '../machine/permission-answer';
import { afterResult } from '../machine/progress';

/** With the back-off, about three quarters of an hour. */
const MOST_OVERLOADS = 10;

function eventsSince(run: Run, index: number, isStart: (event: RunEvent) => unknown): RunEvent[] {
  const own = run.events.filter(({ step }) => step === index);
  return own.slice(own.findLastIndex(isStart) + 1);
}

/** After an error the step starts a new one, since the fault may lie in the conversation. A job's goes on through follow-ups. */
function conversationOf(run: Run, index: number): string | undefined {
  return eventsSince(
    run,
    index,
    ({ fresh, result }) => (fresh && !run.definition.job) || result?.status === 'error',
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
  return fenced(context, action, 'start', (draft, { index, step }) => {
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
      ? say('workflows.conversation-resumed')
      : action.anew
        ? say('workflows.conversation-lost')
        : say('workflows.conversation-restarted');
    draft.emit({ type: 'status', step: index, text, conversation, payer: action.payer });
    return draft.toPlan(say('workflows.began-an-attempt'), { result: { terms } });
  });
}

export function planSpend(context: WriteContext, action: ActionOf<'task.spend'>): Plan {
  return fenced(context, action, 'cost', (draft, { index }) => {
    const { costUsd, denied, payer } = action;
    draft.emit({
      type: 'status',
      step: index,
      text: say('workflows.it-cost', { costUsd: dollars(costUsd) }),
      costUsd,
      denied,
      payer,
    });
    return draft.toPlan(say('workflows.noted-a-cost'), {
      result: { budgetSpent: budgetLeft(draft.run) <= 0 },
    });
  });
}

export function planRead(context: WriteContext, action: ActionOf<'task.read'>): Plan {
  return fenced(context, action, 'request', (draft, { index }) => {
    const text = say('workflows.guidance-read');
    draft.emit({ type: 'status', step: index, text, read: [action.guidance] });
    return draft.toPlan(say('workflows.guidance-read-summary'));
  });
}

/** Puts a task back without a failure, and holds all of the worker's tasks until it can go on. */
export function planWait(context: WriteContext, action: ActionOf<'task.wait'>): Plan {
  return fenced(context, action, 'release', (draft, { index, waits }) => {
    const { cause, until: reset = 0 } = action;
    if (cause === 'overload' && waits + 1 >= MOST_OVERLOADS) {
      const text = say('workflows.overload-given-up', { tries: MOST_OVERLOADS });
      draft.emit({ type: 'error', step: index, text, result: { status: 'error' } });
      afterResult(draft, index, text);
    } else {
      const until = reset > draft.at ? reset : draft.at + backOff(waits);
      const wait = { worker: context.brain.host().settings.worker, cause, since: draft.at, until };
      draft.emit({
        type: 'status',
        step: index,
        to: 'ready',
        text: describeWait(wait),
        wait: cause,
      });
      draft.keeps.push(keptWait(wait));
    }
    return draft.toPlan(say('workflows.worker-waits-summary'));
  });
}

/** Asks for a permission, unless the run has it already. With none, withdraws the one that is open. */
export function planAsk(context: WriteContext, action: ActionOf<'task.ask'>): Plan {
  return fenced(context, action, 'request', (draft, { index }, { agent }) => {
    const { permission } = action;
    const awaited = awaitedPermission(draft.run, index);
    if (!permission) {
      if (!awaited) return { summary: say('workflows.no-pending-permission') };
      draft.withdraw(index);
      const lease = leaseAfter(draft, awaited);
      draft.emit({
        type: 'status',
        step: index,
        text: say('workflows.permission-lapsed'),
        lease,
      });
      return draft.toPlan(say('workflows.withdrew-a-request'));
    }
    if (awaited) throw new Refusal('conflict', say('workflows.permission-already-pending'));
    const { tool } = permission;
    const { allow = [] } = rulesOf(context.brain.host(), draft.run.project) ?? {};
    const isInProject = allow.some((command) => command === permission.command);
    if (isInProject || isAllowedForRun(draft.run, permission)) {
      const text = isInProject
        ? say('jobs.allowed-in-project', { tool })
        : say('workflows.allowed-for-run', { tool });
      draft.emit({ type: 'status', step: index, text });
      return draft.toPlan(say('workflows.allowed', { tool }), { result: { allowed: true } });
    }
    // The title and the text reach forks too, so the command is in neither.
    draft.ask(
      {
        kind: 'authorization',
        about: 'permission',
        title: say('workflows.permission-title', { tool }),
        questions: [],
        ladder: simpleLadder(['owner']),
        permission,
      },
      { type: 'question', step: index, text: say('workflows.permission-request', { agent, tool }) },
    );
    const question = awaitedPermission(draft.run, index)?.id;
    return draft.toPlan(say('workflows.asked-to-use', { tool }), { result: { question } });
  });
}
