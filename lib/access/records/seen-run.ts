import { iso, isoOrNull } from '@/lib/base/time';
import { budgetOf, costOf, payerOf } from '@/lib/brain/runs/budget';
import type { RunEvent } from '@/lib/brain/runs/events';
import { guidanceOf, noteOf } from '@/lib/brain/runs/guidance';
import { heldRunsOf } from '@/lib/brain/runs/hold';
import { allowingAlways, awaitedPermission } from '@/lib/brain/runs/permissions';
import { finalReviewOf } from '@/lib/brain/runs/proof';
import {
  isInMemory,
  isOpen,
  isPartial,
  openSteps,
  type Interaction,
  type Run,
  type StepState,
} from '@/lib/brain/runs/run';
import { eventAt, lastReturnOf, payloadOf } from '@/lib/brain/runs/runs';
import { reasonOf, statusOf } from '@/lib/brain/runs/status';
import { quotedStep } from '@/lib/brain/runs/withholding';
import type { Page } from '@/lib/contract/common';
import { say, type Text, type Translatable } from '@/lib/contract/message';
import type {
  Hold,
  InteractionView,
  MemoryEntry,
  RunSummary,
  RunView,
  StepView,
} from '@/lib/contract/views/workflows';
import { shownData, shownId } from '../redaction';
import { seenPermission } from '../seen-permission';
import { onPage } from '../view';
import { seesSessions, type Reader } from '../viewer';
import { wholeOf } from '../whole';
import { isHiddenAt, seesStepMemory } from './hidden-steps';
import { runName } from './run-name';
import { decisionsFor, isRetryable, mayAnswer, maySteer, mayTakeOver } from './run-rights';
import { seenBranch } from './seen-branch';
import { seenGiven } from './seen-given';
import { seenJob } from './seen-job';
import { seenProof } from './seen-proof';
import { seenStep } from './seen-step';
import { seenWait } from './seen-wait';

const LOCKED_TEXT = say('workflows.hidden-step');
const SESSIONS_SHOWN = 20;
const GUIDANCE_SHOWN = 50;

export interface MemoryFilter {
  step: number | undefined;
  /** One entry, with its payload however large. */
  entry: number | undefined;
}

/** A run as one viewer sees it. Views get this in place of the run, so none can show more. */
export class SeenRun {
  private readonly seesMemoryOf: (state: StepState) => boolean;

  constructor(
    private readonly reader: Reader,
    private readonly run: Run,
  ) {
    this.seesMemoryOf = seesStepMemory(reader, run);
  }

  get title(): string {
    return runName(this.reader, this.run);
  }

  private sessions(): RunView['sessions'] {
    if (!seesSessions(this.reader.viewer)) return [];
    const begun = this.run.events.flatMap(({ conversation: id, step }) =>
      id && step !== undefined && !this.isHidden(step) ? [[id, { id, step }] as const] : [],
    );
    return [...new Map(begun).values()].slice(-SESSIONS_SHOWN);
  }

  get id(): string {
    return this.run.id;
  }

  showsConversation(id: string): boolean {
    return !this.isHidden(this.run.events.find(({ conversation }) => conversation === id)?.step);
  }

  /** What only the run's own page shows. */
  details() {
    const { reader, run } = this;
    const costUsd = costOf(run);
    const isHost = seesSessions(reader.viewer);
    const hasBudget = !!budgetOf(run) || run.steps.some(({ step }) => step.budgetUsd);
    const isUncounted =
      isHost && (hasBudget || run.definition.job) && !costUsd && lastReturnOf(run);
    return {
      form: run.definition.fanOut ? ('fan_out' as const) : ('chain' as const),
      usage: costUsd === undefined ? undefined : { costUsd },
      uncounted: isUncounted ? { hasBudget } : undefined,
      payer: isHost ? payerOf(run) : undefined,
      guidance: this.guidance(),
      sessions: this.sessions(),
      ...seenBranch(reader, run),
      ...seenProof(reader, run),
      job: seenJob(reader, run),
      given: this.given,
    };
  }

  private guidance(): RunView['guidance'] {
    const { reader, run } = this;
    return guidanceOf(run)
      .filter(({ event }) => this.isInMemory(event) && !this.isHidden(event.step))
      .slice(-GUIDANCE_SHOWN)
      .map(({ event, state }) => {
        const { seq, at, step = null, by = null, interrupt = false } = event;
        const text = noteOf(wholeOf(reader.brain), run, event);
        return { seq, at: iso(at), step, ...shownData(reader, { by, text }), interrupt, state };
      });
  }

  get given() {
    return seenGiven(this.reader, this.run);
  }

  /** The last thing that a person did was to say no, and that ended it. */
  get wasRejected(): boolean {
    const { events, endedAt } = this.run;
    const last = events.findLast(({ type }) => type === 'decision');
    return !!last && last.at === endedAt && Object(last.payload).decision === 'reject';
  }

  private get hold(): Hold | undefined {
    return heldRunsOf(wholeOf(this.reader.brain)).get(this.run);
  }

  /** The index of the first step that is under way. */
  get front(): number {
    return openSteps(this.run)[0]?.index ?? 0;
  }

  summary(): Translatable<RunSummary> {
    const { reader, run } = this;
    const { status, reason, step } = statusOf(wholeOf(reader.brain), run);
    const { succeeded, failed, skipped } = run.counts;
    const cause =
      status === 'failed' ? run.events.findLast(({ to }) => to === 'failed')?.step : step;
    const told = this.isOthersFailure(cause) ? say('workflows.a-step-failed') : reason;
    return {
      id: run.id,
      title: this.title,
      workflow: run.definition.id,
      status,
      reason: this.isHidden(cause) ? LOCKED_TEXT : shownData(reader, told ?? null),
      by: shownId(reader, run.by),
      startedAt: iso(run.startedAt),
      endedAt: isoOrNull(run.endedAt),
      partial: isPartial(run),
      ...(status === 'failed' && !this.isHidden(cause) && this.wasRejected && { rejected: true }),
      done: succeeded + failed + skipped,
      failed,
      total: run.steps.length,
      canSteer: !this.hold && maySteer(reader.viewer, run),
      hold: this.hold ?? null,
      canTakeOver: this.hold === 'elsewhere' && mayTakeOver(reader.viewer),
      ...seenWait(reader, run),
    };
  }

  steps(from: number, count: number): Translatable<StepView>[] {
    return this.run.steps.slice(from, from + count).map((state) => this.step(state));
  }

  /** Newest first. `page` chooses among them, given how many there are. */
  memory({ step, entry }: MemoryFilter, pageAmong: (total: number) => Page) {
    const events = this.run.events
      .filter((event) => (step ?? event.step) === event.step && (entry ?? event.seq) === event.seq)
      .filter((event) => this.isInMemory(event))
      .reverse();
    const page = pageAmong(events.length);
    return {
      page,
      memory: onPage(events, page).map((event) => this.entry(event, entry !== undefined)),
    };
  }

  /** What people answered, where the viewer may read it. */
  decisions() {
    return this.run.events
      .filter(({ type, interaction }) => type === 'decision' && interaction)
      .filter(({ step, allowed }) => !allowed && !this.hidesMemoryOf(step))
      .map((event) => {
        const question = this.run.interactions.get(event.interaction?.id ?? '');
        const asked = question && this.interaction(question);
        // A review is told by its run's name, and any other question by its own words.
        const quotes =
          asked?.kind !== 'review' &&
          this.run.events.some(({ ask, withheld }) => withheld && ask?.id === asked?.id);
        return { ...this.entry(event, false), asked, withheld: event.withheld || quotes };
      })
      .filter(({ locked }) => !locked);
  }

  /** At most `most`: the open ones first, then the newest. */
  interactions(most: number): Translatable<InteractionView>[] {
    return [...this.run.interactions.values()]
      .reverse()
      .sort((a, b) => Number(isOpen(b)) - Number(isOpen(a)))
      .slice(0, most)
      .map((interaction) => this.interaction(interaction));
  }

  interaction(interaction: Interaction): Translatable<InteractionView> {
    const { reader, run } = this;
    const { id, kind, status, token, step, title, text, questions, ladder, level } = interaction;
    const open = isOpen(interaction);
    const harmless = {
      id,
      run: run.id,
      runTitle: this.title,
      workflow: run.definition.id,
      step: step ?? null,
      kind,
      status,
      token,
      open,
      decisions: decisionsFor(interaction),
      round: interaction.round ?? null,
      openedAt: iso(interaction.openedAt),
      deadline: isoOrNull(interaction.deadline),
    };
    if (this.hidesMemoryOf(step)) {
      const words = {
        title: say('workflows.a-question-in', { id: this.title }),
        text: say('workflows.step-hidden'),
      };
      return { ...harmless, ...words, canAnswer: false, questions: [], approvers: [] };
    }
    const subject = open ? eventAt(run, interaction.subject) : undefined;
    const deliverable = subject && payloadOf(wholeOf(reader.brain), run, subject);
    const approvers = ladder.levels[level]?.approvers ?? [];
    return {
      ...harmless,
      ...shownData(reader, { title, text, questions, deliverable, approvers }),
      ...this.permission(interaction),
      partial: subject?.result?.status === 'partial' || undefined,
      endsInLanding:
        (!!run.branch && seesSessions(reader.viewer) && finalReviewOf(run)?.id === id) || undefined,
      given: open && ['executor', 'start'].includes(interaction.about) ? this.given : undefined,
      canAnswer: open && !this.hold && mayAnswer(reader.viewer, run, interaction),
    };
  }

  /** The command or edit is for the person who serves. Anyone else learns which tool waits. */
  private permission(interaction: Interaction) {
    if (!interaction.permission || !seesSessions(this.reader.viewer)) return undefined;
    const { tool, target, detail, notShown } = seenPermission(this.reader, interaction.permission);
    return {
      tool,
      title: say('workflows.allow', { tool, target }),
      text: isOpen(interaction) ? detail : target,
      notShown: notShown ?? undefined,
      canAllowAlways:
        !notShown && !!allowingAlways(wholeOf(this.reader.brain), this.run, interaction.permission),
      decisions: decisionsFor(interaction).filter(
        ({ decision }) => !notShown || decision === 'reject',
      ),
    };
  }

  private isInMemory(event: RunEvent): boolean {
    return this.reader.viewer.human || isInMemory(this.run, event, this.seesMemoryOf);
  }

  private isHidden(index: number | undefined): boolean {
    return isHiddenAt(this.reader, this.run, index);
  }

  private hidesMemoryOf(index: number | undefined): boolean {
    const state = this.run.steps[index ?? -1];
    return !!state && (this.isHidden(index) || !this.seesMemoryOf(state));
  }

  /** Why a step failed is part of its memory, which an agent has only for its own tasks. */
  private isOthersFailure(index: number | undefined): boolean {
    return this.run.steps[index ?? -1]?.status === 'failed' && this.hidesMemoryOf(index);
  }

  private reason(state: StepState): Text | null {
    const { reader, run } = this;
    const { index, status } = state;
    const skip =
      status === 'skipped' && run.events.findLast(({ step, to }) => step === index && to);
    if (this.isOthersFailure(index) || (skip && this.isHidden(quotedStep(run, skip)))) return null;
    return shownData(reader, reasonOf(wholeOf(reader.brain), run, state).text ?? null);
  }

  /** With a worker, the step goes to it while the built-in agent is off. */
  private needsSwitch(state: StepState): true | undefined {
    const { switchedOff, needsWorker } = reasonOf(wholeOf(this.reader.brain), this.run, state);
    return switchedOff && needsWorker ? true : undefined;
  }

  private step(state: StepState): Translatable<StepView> {
    const { reader, run } = this;
    const { index, status, lease } = state;
    const hidden = this.isHidden(index);
    return {
      ...seenStep(reader, state.step, index, hidden),
      ...(hidden
        ? { agent: null, reason: null }
        : {
            agent: lease?.agent ?? null,
            reason: this.reason(state),
            needsSwitch: this.needsSwitch(state),
          }),
      status,
      attempts: state.attempts,
      failures: state.failures,
      signal: state.signal ?? null,
      startedAt: isoOrNull(state.startedAt),
      endedAt: isoOrNull(state.endedAt),
      leaseUntil:
        status === 'running' && !awaitedPermission(run, index) ? isoOrNull(lease?.until) : null,
      canRetry: !this.hold && maySteer(reader.viewer, run) && isRetryable(run, state),
    };
  }

  private entry(event: RunEvent, whole: boolean): Translatable<MemoryEntry> {
    const { reader, run } = this;
    const { seq, type, step, payloadBytes, window } = event;
    const harmless = { seq, at: iso(event.at), type, step: step ?? null };
    if (this.isHidden(step) || this.isHidden(quotedStep(run, event))) {
      return { ...harmless, by: null, text: LOCKED_TEXT, locked: true };
    }
    const payload = whole ? payloadOf(wholeOf(reader.brain), run, event) : event.payload;
    return {
      ...harmless,
      ...shownData(reader, { by: event.by ?? null, text: event.text, payload }),
      payloadBytes,
      window,
      locked: false,
    };
  }
}
