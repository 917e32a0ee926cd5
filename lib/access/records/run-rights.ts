import { REVIEW_ROUNDS, type Interaction, type Run, type StepState } from '@/lib/brain/runs/run';
import { say, type Text, type Translatable } from '@/lib/contract/message';
import type { InteractionView } from '@/lib/contract/views/workflows';
import type { ActionOf } from '@/lib/contract/write';
import { seesSessions, type Viewer } from '../viewer';
import { isForHostAlone } from './hidden-steps';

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

const STOPS = say('workflows.outcome-run-fails');

const EFFECTS: Record<
  Interaction['about'],
  Partial<Record<ActionOf<'interaction.answer'>['decision'], Text>>
> = {
  start: { approve: say('workflows.outcome-step-starts'), reject: STOPS },
  question: {
    approve: say('workflows.outcome-answer'),
    modify: say('workflows.outcome-note-instead'),
    reject: STOPS,
  },
  result: {
    approve: say('workflows.outcome-continue'),
    modify: say('workflows.outcome-feedback'),
    reject: STOPS,
  },
  item: {
    approve: say('workflows.outcome-choice'),
    modify: say('workflows.outcome-item-retried'),
    reject: STOPS,
  },
  executor: {
    approve: say('workflows.outcome-cleared'),
    reject: say('workflows.connected-agents-only'),
  },
  guidance: {},
  permission: {
    approve: say('workflows.outcome-allow-once'),
    modify: say('workflows.outcome-allow-for-run'),
    reject: say('workflows.outcome-deny'),
  },
  budget: { approve: say('workflows.outcome-budget-raised'), reject: STOPS },
};

export function decisionsFor({
  about,
  round = 0,
}: Interaction): Translatable<InteractionView['decisions']> {
  return (['approve', 'modify', 'reject'] as const).flatMap((decision) => {
    const effect =
      decision === 'modify' && round > REVIEW_ROUNDS ? undefined : EFFECTS[about][decision];
    return effect ? [{ decision, effect }] : [];
  });
}

/** Another copy's log may say that the executor is allowed, which is not a fork's to accept. */
export function mayTakeOver({ role, ownBrain, human, principal }: Viewer): boolean {
  return human && !principal.readOnly && (role === 'owner' || ownBrain);
}

export function isRetryable({ phase }: Run, { status }: StepState): boolean {
  const stuck = ['failed', 'gated', 'running', 'escalated', 'checking', 'review'].includes(status);
  return stuck && phase !== 'cancelled';
}
