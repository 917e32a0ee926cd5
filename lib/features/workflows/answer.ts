import { notFound } from '@/lib/access/policy';
import { seesSessions } from '@/lib/access/seen-sessions';
import type { Viewer, WriteContext } from '@/lib/access/viewer';
import type { Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import type { InteractionView } from '@/lib/contract/views/workflows';
import type { ActionOf } from '@/lib/contract/write';
import { raisedBudget } from './budget';
import { deadlineOf, Draft } from './draft';
import { answerPermission } from './permissions';
import { advance, conclude, endRun, fail, ITEM_CHOICES, offer, REVIEW_ROUNDS } from './progress';
import { isOpen, type Interaction, type Run } from './run';
import { runOwning } from './runs';
import { stalePlan } from './signal-task';
import { isForHostAlone } from './visibility';

type Answer = ActionOf<'interaction.answer'>;

export function maySteer(viewer: Viewer, run: Run): boolean {
  if (viewer.principal.readOnly || !viewer.human) return false;
  return viewer.role === 'owner' || viewer.ownBrain || run.by === viewer.id;
}

/** The owner answers anything. A fork answers in its own runs, unless others are named to. */
export function mayAnswer(
  viewer: Viewer,
  run: Run,
  { about, ladder, level, step }: Interaction,
): boolean {
  if (!maySteer(viewer, run) || isForHostAlone(viewer, run, run.steps[step ?? -1])) return false;
  // These spend the rights and the money of whoever serves, even in a brain that has no owner.
  if (['permission', 'budget', 'executor'].includes(about)) return seesSessions(viewer);
  const approvers = ladder.levels[level]?.approvers ?? [];
  if (viewer.role === 'owner' || viewer.ownBrain || approvers.length === 0) return true;
  return approvers.some(
    (name) => name !== 'owner' && [viewer.id, viewer.principal.name].includes(name),
  );
}

const STOPS = 'The run fails here.';

const EFFECTS: Record<Interaction['about'], Partial<Record<Answer['decision'], string>>> = {
  start: { approve: 'The step starts.', reject: STOPS },
  question: {
    approve: 'The agent goes on with your answer.',
    modify: 'The agent goes on with your note instead.',
    reject: STOPS,
  },
  result: {
    approve: 'The run goes on.',
    modify: 'The agent tries again with your feedback.',
    reject: STOPS,
  },
  item: {
    approve: 'The run goes on as you chose.',
    modify: 'The item is tried again with your note.',
    reject: STOPS,
  },
  executor: {
    approve: 'The executor may take the tasks of this run.',
    reject: 'Only connected agents can take them.',
  },
  guidance: {},
  permission: {
    approve: 'The worker does this, and asks again the next time.',
    modify: 'This exact command, or any edit of this file, needs no asking again in this run.',
    reject: 'The worker is told no, with your note, and the step cannot succeed without your word.',
  },
  budget: { approve: 'The budget is raised, and the run goes on.', reject: STOPS },
};

export function decisionsFor({ about, round = 0 }: Interaction): InteractionView['decisions'] {
  return (['approve', 'modify', 'reject'] as const).flatMap((decision) => {
    const effect =
      decision === 'modify' && round > REVIEW_ROUNDS ? undefined : EFFECTS[about][decision];
    return effect ? [{ decision, effect }] : [];
  });
}

function fenced(
  { brain, viewer }: WriteContext,
  { id, token }: { id: string; token: number },
  plan: (draft: Draft, interaction: Interaction) => Plan,
): Plan {
  const run = runOwning(brain, id);
  const interaction = run?.interactions.get(id);
  if (!run || !interaction) throw notFound('question');
  if (!mayAnswer(viewer, run, interaction)) {
    throw new Refusal(
      'forbidden',
      'This question is for the owner, or for the approvers that it names.',
    );
  }
  const draft = new Draft(brain, run);
  if (isOpen(interaction) && interaction.token === token) return plan(draft, interaction);
  return stalePlan(draft, interaction.step, viewer.id, 'An answer', token);
}

function checkAnswer(
  interaction: Interaction,
  { decision, note, answers = {}, feedback }: Answer,
): void {
  const offered = decisionsFor(interaction).map((each) => each.decision);
  if (!offered.includes(decision))
    throw new Refusal('invalid', `This question takes ${offered.join(' or ')}.`);
  if (decision === 'modify' && !note?.trim() && !feedback?.length) {
    throw new Refusal('invalid', 'Say what should change, in a note or as feedback.');
  }
  if (feedback?.some(({ path, line }) => line !== undefined && path === undefined))
    throw new Refusal('invalid', 'A comment on a line needs the path of its file.');
  const unanswered = interaction.questions.find(
    ({ id, required }) => required && !String(answers[id] ?? '').trim(),
  );
  if (decision === 'approve' && unanswered) {
    throw new Refusal('invalid', `The question "${unanswered.id}" needs an answer.`);
  }
}

function act(
  draft: Draft,
  { about, step }: Interaction,
  { decision, answers }: Answer,
  text: string,
): void {
  if (about === 'budget' && decision === 'reject')
    return endRun(draft, 'failed', `The run's budget is spent, and was not raised. ${text}`);
  if (step === undefined) return;
  if (decision === 'reject') return fail(draft, step, text);
  if (about === 'start' || about === 'question') {
    return void draft.emit({ type: 'status', step, to: 'ready', text: 'Ready for a worker.' });
  }
  if (decision === 'modify' || answers?.choice === ITEM_CHOICES.retry)
    return offer(draft, step, 'To be tried again.');
  if (about === 'result') return conclude(draft, step, text);
  const good = draft.step(step).result?.status === 'ok';
  draft.emit({
    type: 'status',
    step,
    to: good ? 'succeeded' : 'failed',
    text: 'A person chose to go on.',
  });
  advance(draft);
}

function pointInWords({ path, line, comment }: NonNullable<Answer['feedback']>[number]): string {
  return path === undefined ? comment : `${path}${line ? `:${line}` : ''}: ${comment}`;
}

const VERBS = { approve: 'Approved', reject: 'Rejected', modify: 'Sent back' };

export function planAnswer(context: WriteContext, action: Answer): Plan {
  return fenced(context, action, (draft, interaction) => {
    if (interaction.permission)
      return draft.toPlan(answerPermission(draft, interaction, action, context.viewer.id));
    checkAnswer(interaction, action);
    const { decision, note, answers } = action;
    const { id, level, step, about } = interaction;
    const asFeedback =
      decision === 'modify' && note ? [{ severity: 'required', comment: note }] : undefined;
    const said = [
      ...Object.values(answers ?? {}),
      note,
      ...(action.feedback ?? []).map(pointInWords),
    ].filter((words) => words !== undefined && words !== '');
    const text = `${VERBS[decision]} by ${context.viewer.id}${said.length > 0 ? `: ${said.join('; ')}` : '.'}`;
    draft.emit({
      type: 'decision',
      step,
      by: context.viewer.id,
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
    const answered = interaction.kind === 'clarification' && decision !== 'reject';
    const verb = answered ? 'Answered' : VERBS[decision];
    return draft.toPlan(`${verb} the ${interaction.kind} in ${draft.run.definition.id}`);
  });
}

export function planAcknowledge(
  context: WriteContext,
  action: ActionOf<'interaction.acknowledge'>,
): Plan {
  return fenced(context, action, (draft, { id, level, step, ladder, deadline }) => {
    const by = context.viewer.id;
    const renewed =
      ladder.acknowledgeResets && deadline !== undefined
        ? deadlineOf(ladder, level, draft.at)
        : deadline;
    const interaction = { id, level, status: 'ACKNOWLEDGED', deadline: renewed } as const;
    draft.emit({
      type: 'status',
      step,
      by,
      text: `${by} is looking at the question.`,
      interaction,
    });
    return draft.toPlan('Acknowledged the question');
  });
}
