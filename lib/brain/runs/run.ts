import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';
import {
  stepStatusSchema,
  type InteractionStatus,
  type StepStatus,
} from '@/lib/contract/views/workflows';
import { stepsOf, type Definition, type Step } from '../workflows/definition';
import type { Ask, Lease, Phase, RunEvent, StepResult } from './events';
import { checkMove, transitions } from './transitions';

export interface StepState {
  readonly index: number;
  readonly step: Step;
  readonly status: StepStatus;
  /** The last one given, even if it has ended. */
  readonly lease?: Lease;
  readonly result?: StepResult;
  readonly signal?: string;
  /** The text of the event that last moved it. */
  readonly note?: Text;
  readonly attempts: number;
  readonly visits: number;
  /** These three count from when the step was last entered anew. */
  readonly failures: number;
  readonly expiries: number;
  readonly rounds: number;
  /** How often in a row its worker had to wait, with nothing done in between. */
  readonly waits: number;
  readonly startedAt?: number;
  readonly endedAt?: number;
  /** The principals that have held its task, and the agents that they worked as. */
  readonly holders: readonly string[];
  readonly workers: readonly string[];
  readonly handedTo: readonly string[];
  /** Its worker has been refused a tool. */
  readonly wasDenied: boolean;
}

export interface Interaction extends Ask {
  readonly step: number | undefined;
  readonly text: Text;
  readonly openedAt: number;
  readonly status: InteractionStatus;
  readonly level: number;
  readonly deadline?: number;
}

/** A run's state: what replaying its log from the first line gives. */
export interface Run {
  id: string;
  by: string;
  /** The copy of the brain that it belongs to, and from which event. Earlier releases named none. */
  owner: { copy: string; since: number } | undefined;
  definition: Definition;
  tier: string | undefined;
  inputs: Record<string, string> | undefined;
  project: string | undefined;
  executor: 'cleared' | 'unasked' | 'refused';
  branch?: RunEvent['branch'];
  chore?: NonNullable<RunEvent['chore']> & { seq: number };
  landed?: NonNullable<RunEvent['landed']>;
  phase: Phase;
  /** The text of the event that last changed the phase. */
  note: Text;
  startedAt: number;
  endedAt: number | undefined;
  lastToken: number;
  steps: StepState[];
  /** Indexes of the steps that have begun and not ended. */
  open: Set<number>;
  counts: Record<StepStatus, number>;
  interactions: Map<string, Interaction>;
  events: RunEvent[];
}

const ENDED: StepStatus[] = ['succeeded', 'failed', 'skipped', 'cancelled'];
const SIGNALS = ['spawn', 'return', 'error', 'checkpoint', 'handoff', 'escalate', 'blocked_on'];

export function isFinished({ phase }: Run): boolean {
  return phase !== 'active' && phase !== 'paused';
}

export function isPartial({ phase, counts }: Run): boolean {
  return phase === 'succeeded' && counts.failed > 0;
}

export function hasEnded({ status }: StepState): boolean {
  return ENDED.includes(status);
}

export function isOpen({ status }: Interaction): boolean {
  return status !== 'RESOLVED' && status !== 'EXPIRED';
}

export function openInteractions(run: Run): Interaction[] {
  return [...run.interactions.values()].filter(isOpen);
}

export function openSteps(run: Run): StepState[] {
  return [...run.open].sort((a, b) => a - b).map((index) => stepAt(run, index));
}

export function stepAt(run: Run, index: number): StepState {
  const state = run.steps[index];
  if (!state) throw new Refusal('not_found', say('workflows.step-not-found'));
  return state;
}

function ownerAfter({ copy, seq }: RunEvent): Run['owner'] {
  return copy ? { copy, since: seq } : undefined;
}

export function startRun(id: string, event: RunEvent, start: NonNullable<RunEvent['start']>): Run {
  const blank = {
    status: 'pending',
    attempts: 0,
    visits: 0,
    failures: 0,
    expiries: 0,
    rounds: 0,
    waits: 0,
    holders: [],
    workers: [],
    handedTo: [],
    wasDenied: false,
  } as const;
  const steps = stepsOf(start.definition, start).map((step, index) => ({ index, step, ...blank }));
  const none = Object.fromEntries(stepStatusSchema.options.map((status) => [status, 0]));
  return {
    id,
    by: event.by ?? 'unknown',
    owner: ownerAfter(event),
    definition: start.definition,
    tier: start.tier,
    inputs: start.inputs,
    project: start.project,
    executor: start.fromFork ? 'unasked' : 'cleared',
    phase: 'active',
    note: event.text,
    startedAt: event.at,
    endedAt: undefined,
    lastToken: 0,
    steps,
    open: new Set(),
    counts: { ...none, pending: steps.length } as Run['counts'],
    interactions: new Map(),
    events: [event],
  };
}

/** A copy that `applyEvent` may change without touching the original. */
export function copyRun(run: Run): Run {
  return {
    ...run,
    steps: run.steps.slice(),
    open: new Set(run.open),
    counts: { ...run.counts },
    interactions: new Map(run.interactions),
    events: run.events.slice(),
  };
}

function withName(names: readonly string[], name: string | undefined): readonly string[] {
  return name === undefined || names.includes(name) ? names : [...names, name];
}

function nextStepState(state: StepState, event: RunEvent): StepState {
  const { to, at, type, lease, result, fresh } = event;
  if (to)
    checkMove(say('workflows.step-id', { id: state.step.id }), transitions.step, state.status, to);
  const counted = fresh ? { failures: 0, expiries: 0, rounds: 0 } : state;
  return {
    ...state,
    status: to ?? state.status,
    lease: lease ?? state.lease,
    result: fresh ? undefined : (result ?? state.result),
    signal: SIGNALS.includes(type) ? type.toUpperCase() : fresh ? undefined : state.signal,
    note: to ? event.text : state.note,
    attempts: state.attempts + Number(to === 'running'),
    visits: state.visits + Number(fresh ?? false),
    failures: counted.failures + Number(result?.status === 'fail' || result?.status === 'error'),
    expiries: counted.expiries + Number(type === 'lease_expired'),
    rounds: counted.rounds + Number(to === 'review'),
    waits: fresh || result || event.costUsd ? 0 : state.waits + Number(!!event.wait),
    startedAt: fresh ? undefined : (state.startedAt ?? (to === 'running' ? at : undefined)),
    endedAt: to ? (ENDED.includes(to) ? at : undefined) : state.endedAt,
    holders: withName(state.holders, lease?.holder),
    workers: withName(state.workers, lease?.agent),
    handedTo: withName(state.handedTo, event.handedTo),
    wasDenied: state.wasDenied || event.allowed === 'no' || event.denied !== undefined,
  };
}

function nextInteraction(
  run: Run,
  { ask, interaction: move, step, text, at }: RunEvent,
): Interaction | undefined {
  if (!move) return undefined;
  if (ask) return { ...ask, ...move, step, text, openedAt: at };
  const current = run.interactions.get(move.id);
  if (!current) throw invalid('workflows.answer-without-question');
  checkMove(say('workflows.the-question'), transitions.question, current.status, move.status);
  return { ...current, ...move, deadline: move.deadline };
}

/** Changes `run` in place. An event that makes an illegal move is refused before it has any effect. */
export function applyEvent(run: Run, event: RunEvent): void {
  const before = event.step === undefined ? undefined : stepAt(run, event.step);
  const after = before && nextStepState(before, event);
  const interaction = nextInteraction(run, event);
  if (event.phase) {
    checkMove(say('workflows.the-run'), transitions.run, run.phase, event.phase);
    run.phase = event.phase;
    run.note = event.text;
    run.endedAt = isFinished(run) ? event.at : undefined;
  }
  if (before && after) {
    run.steps[after.index] = after;
    run.counts[before.status]--;
    run.counts[after.status]++;
    if (after.status === 'pending' || ENDED.includes(after.status)) run.open.delete(after.index);
    else run.open.add(after.index);
  }
  if (interaction) run.interactions.set(interaction.id, interaction);
  run.owner = ownerAfter(event) ?? run.owner;
  run.branch = event.branch ?? run.branch;
  // A check that a step waits for ends with that wait, as when the run is cancelled.
  if (event.to && before?.status === 'checking') run.chore = undefined;
  if (event.chore !== undefined)
    run.chore = event.chore ? { ...event.chore, seq: event.seq } : undefined;
  if (event.landed !== undefined) run.landed = event.landed ?? undefined;
  run.executor = event.executor ?? run.executor;
  run.lastToken = Math.max(run.lastToken, event.lease?.token ?? 0, event.ask?.token ?? 0);
  run.events.push(event);
}

export const REVIEW_ROUNDS = 3;

export function awaitsClearance(run: Run): boolean {
  return (
    run.executor === 'refused' || openInteractions(run).some(({ about }) => about === 'executor')
  );
}

/** A worker has its own task's entries, guidance for the whole run, and what a HANDOFF gave it. */
export function isInMemory(
  run: Run,
  event: RunEvent,
  ownsStep: (state: StepState) => boolean,
): boolean {
  const state = event.step === undefined ? undefined : run.steps[event.step];
  return state ? ownsStep(state) : event.type === 'intervention';
}
