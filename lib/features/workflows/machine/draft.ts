import { byteLength, truncate } from '@/lib/base/text/lines';
import { SECOND } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import type { CopyValue } from '@/lib/brain/copy';
import { recordEdit, type FileEdit, type Plan } from '@/lib/brain/plan';
import type { RunDetail } from '@/lib/brain/run-details';
import type { Ask, RunEvent } from '@/lib/brain/runs/events';
import { writeRecord } from '@/lib/brain/runs/foreign-record';
import { holdOf, holdRefusal, markOf } from '@/lib/brain/runs/hold';
import {
  applyEvent,
  copyRun,
  isFinished,
  openInteractions,
  stepAt,
  type Run,
} from '@/lib/brain/runs/run';
import { lastTokenOf, logPath, payloadPath, RUNS_FOLDER } from '@/lib/brain/runs/runs';
import { detailOf, quotesProject, withoutDetail } from '@/lib/brain/runs/withholding';
import { simpleLadder, type Ladder } from '@/lib/brain/workflows/oversight';
import { mapText, say, type Text } from '@/lib/contract/message';
import type { StepStatus } from '@/lib/contract/views/workflows';

const INLINE_PAYLOAD_BYTES = 8192;
const TEXT_LENGTH = 1000;

export function deadlineOf(ladder: Ladder, level: number, from: number): number | undefined {
  const seconds = ladder.levels[level]?.seconds;
  return seconds === undefined ? undefined : from + seconds * SECOND;
}

export type NewEvent = Omit<RunEvent, 'seq' | 'at'>;

type NewQuestion = Omit<Ask, 'id' | 'token' | 'questions' | 'ladder'> & Partial<Ask>;

interface DraftOptions {
  /** The run has no log yet. */
  isNew?: boolean;
  /** The caller has found that the run may be written here. */
  unchecked?: boolean;
  /** Shared by the drafts of one write. */
  tokens?: { last: number };
}

/** The next state of a run, built event by event by the same `applyEvent` that will replay them. */
export class Draft {
  readonly run: Run;
  /** The time of the events. For a deadline it is when that fell due, not when it was noticed. */
  at: number;
  private readonly edits: FileEdit[] = [];
  private readonly details: RunDetail[] = [];
  readonly keeps: CopyValue[] = [];
  /** How many of the run's events are in its log already. */
  private readonly written: number;
  private readonly tokens: { last: number };

  constructor(
    readonly brain: Brain,
    private readonly base: Run,
    { isNew, unchecked, tokens }: DraftOptions = {},
  ) {
    const hold = isNew || unchecked ? undefined : holdOf(brain, base);
    if (hold) throw holdRefusal(hold, base.id);
    this.written = isNew ? 0 : base.events.length;
    this.tokens = tokens ?? { last: lastTokenOf(brain) };
    this.run = copyRun(base);
    this.at = brain.now();
  }

  step(index: number) {
    return stepAt(this.run, index);
  }

  /** Higher than any token given before, in any run. */
  nextToken(): number {
    return ++this.tokens.last;
  }

  emit(fields: NewEvent): RunEvent {
    // A permission is asked for one attempt, and its question ends with that attempt.
    const { step, to } = fields;
    if (to && step !== undefined && this.step(step).status === 'running') this.withdraw(step);
    const seq = (this.run.events.at(-1)?.seq ?? 0) + 1;
    const event: RunEvent = {
      seq,
      at: this.at,
      copy: this.run.owner ? undefined : this.brain.copy.id,
      ...fields,
      text: mapText(fields.text, (text) => truncate(text, TEXT_LENGTH)),
    };
    if (quotesProject(this.run, event)) event.withheld = true;
    const json = event.payload === undefined ? '' : JSON.stringify(event.payload);
    const large = byteLength(json) > INLINE_PAYLOAD_BYTES ? json : undefined;
    if (large) Object.assign(event, { payload: undefined, payloadBytes: byteLength(large) });
    if (event.withheld) this.details.push(detailOf(this.run.id, event, large));
    else if (large) this.edits.push(recordEdit(payloadPath(this.run.id, seq), large));
    applyEvent(this.run, event);
    return event;
  }

  /** A line that is no signal, question or decision. */
  note(text: Text, fields: Omit<NewEvent, 'type' | 'text'> = {}): RunEvent {
    return this.emit({ type: 'status', text, ...fields });
  }

  move(step: number, to: StepStatus, text: Text): void {
    this.note(text, { step, to });
  }

  /** Unless told otherwise, the question has no form to fill in, and is the owner's to answer. */
  ask(
    { questions = [], ladder = simpleLadder(['owner']), ...question }: NewQuestion,
    event: Omit<NewEvent, 'type'> & Partial<NewEvent>,
    status: 'PENDING' | 'ESCALATED' | 'RESOLVED' = 'PENDING',
  ): void {
    const id = `${this.run.id}:q${this.run.interactions.size + 1}`;
    this.emit({
      type: 'question',
      ...event,
      ask: { ...question, questions, ladder, id, token: this.nextToken() },
      interaction: { id, status, level: 0, deadline: deadlineOf(ladder, 0, this.at) },
    });
  }

  /** Closes the questions of one step, or of the whole run, unanswered. */
  withdraw(step?: number): void {
    for (const { id, level, ...question } of openInteractions(this.run)) {
      if (step !== undefined && question.step !== step) continue;
      const text = say('workflows.question-withdrawn', { title: question.title });
      this.note(text, { step: question.step, interaction: { id, level, status: 'EXPIRED' } });
    }
  }

  toPlan(summary: Text, rest: Pick<Plan, 'result' | 'refusal' | 'effects' | 'host'> = {}): Plan {
    const { run } = this;
    const edits = [...this.edits];
    const recordPath = `${RUNS_FOLDER}/${run.id}.yml`;
    if (run.endedAt !== this.base.endedAt || run.phase !== this.base.phase) {
      const text = isFinished(run) ? writeRecord(run) : null;
      if (text || this.brain.file(recordPath)) edits.push(recordEdit(recordPath, text));
    }
    return {
      summary,
      edits,
      appends: [
        { path: logPath(run.id), records: run.events.slice(this.written).map(withoutDetail) },
      ],
      details: this.details,
      keeps: [markOf(run), ...this.keeps],
      ...rest,
    };
  }
}
