import type { Planner } from '@/lib/access/feature';
import { rulesOf } from '@/lib/brain/host';
import { budgetLeft, dollars } from '@/lib/brain/runs/budget';
import { isOpenElsewhere, nextMessageOf } from '@/lib/brain/runs/continued';
import type { RunEvent } from '@/lib/brain/runs/events';
import { awaitedPermission, isAllowedForRun, permissionOf } from '@/lib/brain/runs/permissions';
import type { Run } from '@/lib/brain/runs/run';
import { isHostsOwn, modelOf, workerOf } from '@/lib/brain/runs/worker-choice';
import { backOff, describeWait, keptWait } from '@/lib/brain/runs/worker-wait';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { conflict } from '@/lib/contract/refusals';
import type { Terms } from '@/lib/contract/worker';
import { fenced } from '../machine/fencing';
import { leaseAfter } from '../machine/permission-answer';
import { afterResult } from '../machine/progress';

/** With the back-off, about three quarters of an hour. */
const MOST_OVERLOADS = 10;

function eventsSince(run: Run, index: number, isStart: (event: RunEvent) => unknown): RunEvent[] {
  const own = run.events.filter(({ step }) => step === index);
  return own.slice(own.findLastIndex(isStart) + 1);
}

/**
 * After an error the step starts a new one, since the fault may lie in the conversation. A job's goes
 * on through follow-ups, and a person's own through errors too. No worker can read another's.
 */
function conversationOf(run: Run, index: number, worker: string | undefined): string | undefined {
  const { job } = run.definition;
  const last = eventsSince(
    run,
    index,
    ({ fresh, result }) => (fresh && !job) || (result?.status === 'error' && !job?.session),
  ).findLast(({ conversation }) => conversation);
  return last && (last.worker ?? worker) === worker ? last.conversation : job?.session;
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
export const planBegin: Planner<'task.begin'> = (context, action) => {
  return fenced(context, action, 'start', (draft, state) => {
    const { run, brain } = draft;
    const { index, step } = state;
    const { worker, payer } = action;
    const isPersons = !!run.definition.job?.session;
    if (action.anew && isPersons) throw new Refusal('not_found', say('jobs.session-not-resumed'));
    const earlier = action.anew ? undefined : conversationOf(run, index, worker);
    const copies = isPersons && earlier && isOpenElsewhere(brain, earlier) ? earlier : undefined;
    const resumes = earlier !== undefined && !copies;
    const conversation = resumes ? earlier : action.conversation;
    const budgetUsd = Math.min(step.budgetUsd ?? Infinity, budgetLeft(run));
    const terms: Terms = {
      conversation,
      resumes,
      copies,
      message: isPersons ? nextMessageOf(brain, run) : undefined,
      model: modelOf(run, state, worker ?? null),
      turns: step.turns,
      budgetUsd: Number.isFinite(budgetUsd) ? budgetUsd : undefined,
      denied: deniedIn(run, index),
    };
    const text = copies
      ? say('jobs.session-copied')
      : resumes
        ? say('workflows.conversation-resumed')
        : action.anew
          ? say('workflows.conversation-lost')
          : say('workflows.conversation-restarted');
    draft.note(text, { step: index, conversation, worker, payer });
    return draft.toPlan(say('workflows.began-an-attempt'), { result: { terms } });
  });
};

/** For a program that chooses the id of a new conversation itself. */
export const planName: Planner<'task.name'> = (context, action) => {
  return fenced(context, action, 'start', (draft, state) => {
    const worker = workerOf(draft.brain, draft.run, state) ?? undefined;
    const { conversation } = action;
    const text = say('workflows.conversation-named');
    draft.note(text, { step: state.index, conversation, worker });
    return draft.toPlan(text);
  });
};

export const planSpend: Planner<'task.spend'> = (context, action) => {
  return fenced(context, action, 'cost', (draft, { index }) => {
    const { costUsd, denied, payer } = action;
    draft.note(say('workflows.it-cost', { costUsd: dollars(costUsd) }), {
      step: index,
      costUsd,
      denied,
      payer,
    });
    return draft.toPlan(say('workflows.noted-a-cost'), {
      result: { budgetSpent: budgetLeft(draft.run) <= 0 },
    });
  });
};

export const planRead: Planner<'task.read'> = (context, action) => {
  return fenced(context, action, 'request', (draft, { index }) => {
    const text = say('workflows.guidance-read');
    draft.note(text, { step: index, read: [action.guidance] });
    return draft.toPlan(say('workflows.guidance-read-summary'));
  });
};

/** Puts a task back without a failure, and holds all of the worker's tasks until it can go on. */
export const planWait: Planner<'task.wait'> = (context, action) => {
  return fenced(context, action, 'release', (draft, state) => {
    const { index, waits } = state;
    const { cause, until: reset = 0 } = action;
    if (cause === 'overload' && waits + 1 >= MOST_OVERLOADS) {
      const text = say('workflows.overload-given-up', { tries: MOST_OVERLOADS });
      draft.emit({ type: 'error', step: index, text, result: { status: 'error' } });
      afterResult(draft, index, text);
    } else {
      const until = reset > draft.at ? reset : draft.at + backOff(waits);
      const worker = workerOf(draft.brain, draft.run, state);
      const wait = { worker, cause, since: draft.at, until };
      draft.note(describeWait(wait), { step: index, to: 'ready', wait: cause });
      draft.keeps.push(keptWait(worker, wait));
    }
    return draft.toPlan(say('workflows.worker-waits-summary'));
  });
};

/** Asks for a permission, unless the run has it already. With none, withdraws the one that is open. */
export const planAsk: Planner<'task.ask'> = (context, action) => {
  return fenced(context, action, 'request', (draft, { index }, { agent }) => {
    const { permission } = action;
    const awaited = awaitedPermission(draft.run, index);
    if (!permission) {
      if (!awaited) return { summary: say('workflows.no-pending-permission') };
      draft.withdraw(index);
      const lease = leaseAfter(draft, awaited);
      draft.note(say('workflows.permission-lapsed'), { step: index, lease });
      return draft.toPlan(say('workflows.withdrew-a-request'));
    }
    if (awaited) throw conflict('workflows.permission-already-pending');
    const { tool } = permission;
    const { allow = [] } = rulesOf(context.brain.host(), draft.run.project) ?? {};
    // A project's commands were allowed for a work tree, and not for the owner's checkout.
    const isInProject =
      !isHostsOwn(draft.run) && allow.some((command) => command === permission.command);
    if (isInProject || isAllowedForRun(draft.run, permission)) {
      const text = isInProject
        ? say('jobs.allowed-in-project', { tool })
        : say('workflows.allowed-for-run', { tool });
      draft.note(text, { step: index });
      return draft.toPlan(say('workflows.allowed', { tool }), { result: { allowed: true } });
    }
    // The title and the text reach forks too, so the command is in neither.
    draft.ask(
      {
        kind: 'authorization',
        about: 'permission',
        title: say('workflows.permission-title', { tool }),
        permission,
      },
      { step: index, text: say('workflows.permission-request', { agent, tool }) },
    );
    const question = awaitedPermission(draft.run, index)?.id;
    return draft.toPlan(say('workflows.asked-to-use', { tool }), { result: { question } });
  });
};
