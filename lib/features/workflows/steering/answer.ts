import type { Planner } from '@/lib/access/feature';
import { notFound } from '@/lib/access/policy';
import { decisionsFor, mayAnswer } from '@/lib/access/records/run-rights';
import { seenPermission } from '@/lib/access/seen-permission';
import type { WriteContext } from '@/lib/access/viewer';
import type { Plan } from '@/lib/brain/plan';
import { allowingAlways } from '@/lib/brain/runs/permissions';
import { isOpen, type Interaction } from '@/lib/brain/runs/run';
import { runOwning } from '@/lib/brain/runs/runs';
import { Refusal } from '@/lib/contract/errors';
import { joined, oneOf, say, type Text } from '@/lib/contract/message';
import { forbidden, invalid } from '@/lib/contract/refusals';
import type { ActionOf } from '@/lib/contract/write';
import { raisedBudget } from '../machine/budget-question';
import { deadlineOf, Draft } from '../machine/draft';
import { stalePlan } from '../machine/fencing';
import { answerPermission, withRemark } from '../machine/permission-answer';
import {
  advance,
  conclude,
  endRun,
  fail,
  isAccepted,
  ITEM_CHOICES,
  offer,
} from '../machine/progress';

type Answer = ActionOf<'interaction.answer'>;

function fenced(
  { brain, viewer }: WriteContext,
  { id, token }: { id: string; token: number },
  plan: (draft: Draft, interaction: Interaction) => Plan,
): Plan {
  const run = runOwning(brain, id);
  const interaction = run?.interactions.get(id);
  if (!run || !interaction) throw notFound('question');
  if (!mayAnswer(viewer, run, interaction)) throw forbidden('workflows.answer-forbidden');
  const draft = new Draft(brain, run);
  if (isOpen(interaction) && interaction.token === token) return plan(draft, interaction);
  return stalePlan(draft, interaction.step, viewer.id, 'answer', token);
}

function checkAnswer(
  interaction: Interaction,
  { decision, note, answers = {}, feedback }: Answer,
): void {
  const offered = decisionsFor(interaction).map((each) => each.decision);
  if (!offered.includes(decision))
    throw invalid('workflows.answer-not-offered', { offered: oneOf(offered) });
  if (decision === 'modify' && !note?.trim() && !feedback?.length)
    throw invalid('workflows.feedback-required');
  if (feedback?.some(({ path, line }) => line !== undefined && path === undefined))
    throw invalid('workflows.comment-path-required');
  const unanswered = interaction.questions.find(
    ({ id, required }) => required && !String(answers[id] ?? '').trim(),
  );
  if (decision === 'approve' && unanswered)
    throw invalid('workflows.answer-required', { id: unanswered.id });
}

function act(
  draft: Draft,
  { about, step }: Interaction,
  { decision, answers }: Answer,
  text: Text,
): void {
  if (about === 'budget' && decision === 'reject')
    return endRun(draft, 'failed', say('workflows.budget-not-raised', { text }));
  if (step === undefined) return;
  if (decision === 'reject') return fail(draft, step, text);
  if (about === 'start' || about === 'question')
    return draft.move(step, 'ready', say('workflows.ready-for-worker'));
  if (decision === 'modify' || answers?.choice === ITEM_CHOICES.retry)
    // A job has no limit of rounds.
    return offer(draft, step, say('workflows.retry-pending'), !!draft.run.definition.job);
  if (about === 'result') return conclude(draft, step, text);
  const good = isAccepted(draft.step(step));
  draft.move(step, good ? 'succeeded' : 'failed', say('workflows.continued-by-person'));
  advance(draft);
}

function pointInWords({ path, line, comment }: NonNullable<Answer['feedback']>[number]): string {
  return path === undefined ? comment : `${path}${line ? `:${line}` : ''}: ${comment}`;
}

/** An option that is Cosmos's own is told by its label. */
function answerInWords({ questions }: Interaction, id: string, answer: unknown): Text {
  const { options = [], labels = [] } = questions.find((question) => question.id === id) ?? {};
  return labels[options.indexOf(String(answer))] ?? String(answer);
}

function describeAnswer({ kind }: Interaction, { decision }: Answer, workflow: string): Text {
  if (kind === 'clarification' && decision !== 'reject')
    return say('workflows.clarification-answered', { workflow });
  return say('workflows.decided-question', { decision, kind, workflow });
}

/** Approves a review as part of another decision, such as a landing. */
export function approve(draft: Draft, review: Interaction, by: string): void {
  const { id, level, step, token } = review;
  const decision = 'approve';
  const text = say('workflows.decided-by', { decision, by });
  const interaction = { id, level, status: 'RESOLVED' } as const;
  draft.emit({ type: 'decision', step, by, text, payload: { decision }, interaction });
  act(draft, review, { type: 'interaction.answer', id, token, decision }, text);
}

export const planAnswer: Planner<'interaction.answer'> = (context, action) => {
  return fenced(context, action, (draft, interaction) => {
    const { permission } = interaction;
    const project =
      action.always &&
      action.decision === 'approve' &&
      permission &&
      allowingAlways(context.brain, draft.run, permission);
    if (action.always && !project) throw invalid('job-page.always-refused');
    if (permission) {
      const { notShown } = seenPermission(context, permission);
      if (notShown && action.decision !== 'reject') throw new Refusal('conflict', notShown);
      const told = answerPermission(draft, interaction, action, context.viewer.id);
      return draft.toPlan(told, project ? { host: { project } } : {});
    }
    checkAnswer(interaction, action);
    const { decision, note, answers } = action;
    const { id, level, step, about } = interaction;
    const by = context.viewer.id;
    const asFeedback =
      decision === 'modify' && note ? [{ severity: 'required', comment: note }] : undefined;
    const said = [
      ...Object.entries(answers ?? {}).map(([question, answer]) =>
        answerInWords(interaction, question, answer),
      ),
      note,
      ...(action.feedback ?? []).map(pointInWords),
    ].filter((words) => words !== undefined && words !== '');
    const text = withRemark(say('workflows.decided-by', { decision, by }), joined(said, '; '));
    draft.emit({
      type: 'decision',
      step,
      by,
      text,
      payload: { decision, note, answers, feedback: action.feedback ?? asFeedback },
      interaction: { id, level, status: 'RESOLVED' },
      budgetUsd:
        about === 'budget' && decision === 'approve'
          ? raisedBudget(draft.run, answers?.budget)
          : undefined,
      executor: about === 'executor' ? (decision === 'approve' ? 'cleared' : 'refused') : undefined,
    });
    act(draft, interaction, action, text);
    return draft.toPlan(describeAnswer(interaction, action, draft.run.definition.id));
  });
};

export const planAcknowledge: Planner<'interaction.acknowledge'> = (context, action) => {
  return fenced(context, action, (draft, { id, level, step, ladder, deadline }) => {
    const by = context.viewer.id;
    const renewed =
      ladder.acknowledgeResets && deadline !== undefined
        ? deadlineOf(ladder, level, draft.at)
        : deadline;
    const interaction = { id, level, status: 'ACKNOWLEDGED', deadline: renewed } as const;
    draft.note(say('workflows.question-acknowledged', { by }), { step, by, interaction });
    return draft.toPlan(say('workflows.acknowledged-the-question'));
  });
};
