import type { Brain } from '@/lib/brain/brain';
import type {
  InteractionView,
  PlannedStep,
  RunSummary,
  StepView,
} from '@/lib/contract/views/ambient';
import { CORE_LABEL, isHiddenName, withoutHidden } from '@/lib/policy/names';
import type { Viewer } from '@/lib/policy/viewer';
import { decisionsFor, mayAnswer, maySteer } from '@/lib/runs/answer';
import type { RunRecord } from '@/lib/runs/record';
import { isOpen, type Interaction, type Run, type StepState } from '@/lib/runs/run';
import { eventAt, payloadOf } from '@/lib/runs/runs';
import { reasonOf, statusOf } from '@/lib/runs/status';
import { isRetryable } from '@/lib/runs/steer';
import { iso, isoOrNull } from '@/lib/text/time';
import type { Step } from '@/lib/workflows/definition';

export interface Reader {
  brain: Brain;
  viewer: Viewer;
}

export const LOCKED_TEXT = `Inside the ${CORE_LABEL}.`;

/** Data with every hidden name in its keys and strings replaced. */
export function shownData<T>({ brain, viewer }: Reader, data: T): T {
  if (viewer.role !== 'fork') return data;
  const scrub = (value: unknown): unknown => {
    if (typeof value === 'string') return withoutHidden(brain, viewer, value);
    if (Array.isArray(value)) return value.map(scrub);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [scrub(key), scrub(inner)]),
    );
  };
  return scrub(data) as T;
}

export function isLockedStep({ brain, viewer }: Reader, step: Step, worker?: string): boolean {
  if (viewer.role !== 'fork') return false;
  const names = [step.id, ...step.agents, ...step.scope, ...(worker ? [worker] : [])];
  return (
    step.zone === 'kernel' ||
    step.zone === 'personal' ||
    names.some((name) => isHiddenName(brain, viewer, name))
  );
}

export function isLockedAt(reader: Reader, run: Run, index: number | undefined): boolean {
  const state = index === undefined ? undefined : run.steps[index];
  return !!state && isLockedStep(reader, state.step, state.lease?.agent);
}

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
    reason: locked ? null : shownData(reader, reasonOf(reader.brain, run, state).text ?? null),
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
  return {
    id: run.id,
    workflow: run.definition.id,
    status,
    reason: isLockedAt(reader, run, cause) ? LOCKED_TEXT : shownData(reader, reason ?? null),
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

/** An agent has the memory of the tasks that it has held, and of those handed to an agent that it was. */
export function seesStepMemory({ viewer }: Reader, run: Run): (state: StepState) => boolean {
  if (viewer.human) return () => true;
  const workedAs = new Set(
    run.steps.flatMap(({ lease }) => (lease?.holder === viewer.id ? [lease.agent] : [])),
  );
  workedAs.add(viewer.principal.name ?? '');
  return ({ holders, handedTo }) =>
    holders.includes(viewer.id) || handedTo.some((agent) => workedAs.has(agent));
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
