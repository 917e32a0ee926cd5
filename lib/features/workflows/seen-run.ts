import { CORE_LABEL, shownData } from '@/lib/access/names';
import type { Reader } from '@/lib/access/viewer';
import { iso, isoOrNull } from '@/lib/base/text/time';
import type { ListedRun } from '@/lib/brain/plan';
import type {
  InteractionView,
  PlannedStep,
  RunSummary,
  StepView,
} from '@/lib/contract/views/workflows';
import { decisionsFor, mayAnswer, maySteer } from './answer';
import type { Step } from './definition';
import { foreignRecordsOf, type RunRecord } from './record';
import { isOpen, type Interaction, type Run, type StepState } from './run';
import { eventAt, payloadOf, requireRun } from './runs';
import { reasonOf, statusOf } from './status';
import { isRetryable } from './steer';
import { isLockedAt, isLockedStep, LOCKED_TEXT, seesStepMemory } from './visibility';

export function plannedStep(
  reader: Reader,
  step: Step,
  index: number,
  locked = isLockedStep(reader, step),
): PlannedStep {
  const {
    id,
    title,
    type,
    agents,
    scope,
    gate,
    external = false,
    review = false,
    onVerdict = {},
  } = step;
  const frame = { index, gate: gate ?? null, external, review, locked };
  if (locked)
    return {
      ...frame,
      id: String(index + 1),
      title: CORE_LABEL,
      type: null,
      agents: [],
      scope: [],
      onVerdict: {},
    };
  return {
    ...frame,
    ...shownData(reader, { id, title, type: type ?? null, agents, scope, onVerdict }),
  };
}

/** Why a step failed is part of its memory, which an agent has only for its own tasks. */
function isOthersFailure(reader: Reader, run: Run, state: StepState | undefined): boolean {
  return state?.status === 'failed' && !seesStepMemory(reader, run)(state);
}

export function stepView(reader: Reader, run: Run, state: StepState): StepView {
  const locked = isLockedAt(reader, run, state.index);
  const { status, lease } = state;
  return {
    ...plannedStep(reader, state.step, state.index, locked),
    status,
    agent: locked ? null : (lease?.agent ?? null),
    attempts: state.attempts,
    failures: state.failures,
    signal: state.signal ?? null,
    reason:
      locked || isOthersFailure(reader, run, state)
        ? null
        : shownData(reader, reasonOf(reader.brain, run, state).text ?? null),
    startedAt: isoOrNull(state.startedAt),
    endedAt: isoOrNull(state.endedAt),
    leaseUntil: status === 'running' ? isoOrNull(lease?.until) : null,
    canRetry: maySteer(reader.viewer, run) && isRetryable(run, state),
  };
}

export function runSummary(reader: Reader, run: Run): RunSummary {
  const { status, reason, step } = statusOf(reader.brain, run);
  const { succeeded, failed, skipped } = run.counts;
  const cause = status === 'failed' ? run.events.findLast(({ to }) => to === 'failed')?.step : step;
  const told = isOthersFailure(reader, run, run.steps[cause ?? -1]) ? 'A step failed.' : reason;
  return {
    id: run.id,
    workflow: run.definition.id,
    status,
    reason: isLockedAt(reader, run, cause) ? LOCKED_TEXT : shownData(reader, told ?? null),
    by: shownData(reader, run.by),
    startedAt: iso(run.startedAt),
    endedAt: isoOrNull(run.endedAt),
    done: succeeded + failed + skipped,
    total: run.steps.length,
    canSteer: maySteer(reader.viewer, run),
  };
}

export function recordSummary(reader: Reader, record: RunRecord): RunSummary {
  return {
    id: record.id,
    workflow: record.workflow,
    status: record.status,
    reason: shownData(reader, record.outcome ?? null),
    by: null,
    startedAt: isoOrNull(record.startedAt),
    endedAt: isoOrNull(record.endedAt),
    done: record.steps.length,
    total: record.steps.length,
    canSteer: false,
  };
}

export function interactionView(
  reader: Reader,
  run: Run,
  interaction: Interaction,
): InteractionView {
  const { id, kind, status, token, step, title, text, questions, ladder, level } = interaction;
  const open = isOpen(interaction);
  const state = step === undefined ? undefined : run.steps[step];
  const locked = isLockedAt(reader, run, step) || (!!state && !seesStepMemory(reader, run)(state));
  const subject = open ? eventAt(run, interaction.subject) : undefined;
  const deliverable = subject && payloadOf(reader.brain, run, subject);
  return {
    id,
    run: run.id,
    workflow: run.definition.id,
    step: step ?? null,
    kind,
    status,
    token,
    open,
    canAnswer: open && !locked && mayAnswer(reader.viewer, run, interaction),
    ...(locked
      ? {
          title: `A question in ${run.definition.id}`,
          text: 'Its step is not yours to see.',
          questions: [],
        }
      : shownData(reader, { title, text, questions, deliverable })),
    decisions: decisionsFor(interaction),
    round: interaction.round ?? null,
    approvers: ladder.levels[level]?.approvers ?? [],
    openedAt: iso(interaction.openedAt),
    deadline: isoOrNull(interaction.deadline),
  };
}

export function listedSummary(reader: Reader, { id }: ListedRun): RunSummary {
  const record = foreignRecordsOf(reader.brain).get(id);
  return record ? recordSummary(reader, record) : runSummary(reader, requireRun(reader.brain, id));
}
