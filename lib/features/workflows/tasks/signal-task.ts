import type { Planner } from '@/lib/access/feature';
import { withoutHiddenQuotes } from '@/lib/access/records/citations';
import { iso, SECOND } from '@/lib/base/time';
import type { Plan } from '@/lib/brain/plan';
import type { Lease } from '@/lib/brain/runs/events';
import { noteOf, unreadBy } from '@/lib/brain/runs/guidance';
import { isQuestion } from '@/lib/brain/runs/questions';
import type { StepState } from '@/lib/brain/runs/run';
import { titleOf } from '@/lib/brain/workflows/definition';
import { ruleFor, simpleLadder } from '@/lib/brain/workflows/oversight';
import { agentId, builtInAmong, packetRefusal, senderOf } from '@/lib/brain/workflows/permits';
import { say } from '@/lib/contract/message';
import { forbidden, invalid } from '@/lib/contract/refusals';
import { messageBehind } from '@/lib/contract/stored-messages';
import type { ActionOf } from '@/lib/contract/write';
import { needsCheck, startCheck } from '../machine/checking';
import { Draft } from '../machine/draft';
import { fenced } from '../machine/fencing';
import { afterResult, isAccepted, offer } from '../machine/progress';
import { mustReflect } from './claim-task';
import { checkPayload, contextText, fieldOf, gist, judge, questionsIn } from './payloads';

type Signal = ActionOf<'task.signal'>;
function requirePermit(draft: Draft, from: string, to: string, signal: Signal['signal']): void {
  const refusal = packetRefusal(draft.brain, draft.run, from, to, signal);
  if (refusal) throw forbidden('workflows.signal-refused', { signal, refusal });
}

function askPerson(
  draft: Draft,
  { index, step }: StepState,
  agent: string,
  by: string,
  { signal, payload, messages }: Signal,
): void {
  const questions = questionsIn(payload, messages);
  const text =
    payload.context === undefined
      ? questions.flatMap(({ options }) => options ?? []).join(' / ')
      : messageBehind(contextText(payload.context), messages);
  const title = say('workflows.agent-asks', { agent, signal, title: titleOf(step) });
  const ladder =
    ruleFor(draft.brain, 'clarification', draft.run.definition.id, step) ?? simpleLadder();
  draft.ask(
    { kind: 'clarification', about: 'question', title, questions, ladder },
    {
      type: signal === 'ESCALATE' ? 'escalate' : 'blocked_on',
      step: index,
      to: 'escalated',
      by,
      text,
      payload,
    },
  );
}

/** Renews the lease, and gives back the guidance that people have put in since the last word. */
function checkpoint(draft: Draft, { index }: StepState, lease: Lease, payload: Signal['payload']) {
  requirePermit(draft, lease.agent, senderOf(draft.brain), 'CHECKPOINT');
  const { brain, run } = draft;
  const guidance = unreadBy(run, index).map((event) => noteOf(brain, run, event));
  const until = Math.min(draft.at + lease.seconds * SECOND, lease.limit ?? Infinity);
  draft.emit({
    type: 'checkpoint',
    step: index,
    by: lease.holder,
    text: gist(payload.context),
    payload,
    lease: { ...lease, until },
  });
  return { leaseUntil: iso(until), guidance };
}

function handOff(draft: Draft, { index }: StepState, lease: Lease, { to, payload }: Signal): void {
  const named =
    to ??
    (typeof payload.to === 'string' ? payload.to : draft.run.steps[index + 1]?.step.agents[0]);
  const receiver = agentId(draft.brain, named ?? senderOf(draft.brain));
  requirePermit(draft, lease.agent, receiver, 'HANDOFF');
  const text = say('workflows.memory-handed-on', { receiver, decision: gist(payload.decision) });
  draft.emit({ type: 'handoff', step: index, by: lease.holder, text, payload, handedTo: receiver });
}

function takeResult(
  draft: Draft,
  { index, step }: StepState,
  { agent, holder }: Lease,
  { payload: given, messages }: Signal,
): void {
  const { brain, run } = draft;
  const payload = isQuestion(run) ? { result: withoutHiddenQuotes(brain, given.result) } : given;
  if (mustReflect(brain, agent, holder) && fieldOf(payload.result, 'reflected') !== true)
    throw invalid('workflows.reflection-required', { agent });
  const isChecked = needsCheck(draft, draft.step(index));
  // Where Cosmos runs the tests itself, the worker's count of failures decides nothing.
  const { result, cause } = judge(
    isChecked ? { ...step, gate: undefined } : step,
    payload.result,
    messages,
  );
  const returned = { type: 'return', step: index, by: holder, text: cause, payload } as const;
  // A connected agent may never claim again, so its result stands and the guidance shows as unread.
  const comesBack = holder === 'runner' && !builtInAmong(brain, [agent]);
  if (comesBack && unreadBy(run, index).length > 0) {
    draft.emit(returned);
    offer(draft, index, say('workflows.guidance-came-late'));
    return;
  }
  const { seq } = draft.emit({ ...returned, result });
  if (isChecked && isAccepted(draft.step(index))) startCheck(draft, index);
  else afterResult(draft, index, cause, seq);
}

export const planSignal: Planner<'task.signal'> = (context, action) => {
  const { signal, payload } = action;
  const messages = context.viewer.principal.kind === 'runner' ? action.messages : undefined;
  return fenced(context, action, signal, (draft, state, lease) => {
    checkPayload(signal, payload);
    let result: Plan['result'];
    if (signal === 'RETURN') takeResult(draft, state, lease, { ...action, messages });
    else if (signal === 'ERROR') {
      const { text } = draft.emit({
        type: 'error',
        text: messageBehind(gist(payload.context), messages),
        result: { status: 'error' },
        step: state.index,
        by: lease.holder,
        payload,
      });
      afterResult(draft, state.index, text);
    } else if (signal === 'CHECKPOINT') result = checkpoint(draft, state, lease, payload);
    else if (signal === 'HANDOFF') handOff(draft, state, lease, action);
    else if (signal === 'SPAWN') {
      throw invalid('workflows.spawn-refused');
    } else askPerson(draft, state, lease.agent, lease.holder, { ...action, messages });
    return draft.toPlan(say('workflows.sent', { signal }), { result });
  });
};

export const planRelease: Planner<'task.release'> = (context, action) => {
  return fenced(context, action, 'release', (draft, { index }, { agent }) => {
    offer(draft, index, say('workflows.task-released-by', { agent }));
    return draft.toPlan(say('workflows.task-released'));
  });
};
