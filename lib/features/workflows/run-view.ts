import { shownData } from '@/lib/access/names';
import { notFound } from '@/lib/access/policy';
import { onPage, pageOf, wholeNumber, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { iso, isoOrNull } from '@/lib/base/text/time';
import type { MemoryEntry, RunView, StepView } from '@/lib/contract/views/workflows';
import { isInMemory } from './claim-task';
import type { RunEvent } from './events';
import { foreignRecordsOf, isGood, type RunRecord } from './record';
import { isOpen, type Run } from './run';
import { payloadOf, runsOf } from './runs';
import { interactionView, plannedStep, recordSummary, runSummary, stepView } from './seen-run';
import { isLockedAt, LOCKED_TEXT, seesStepMemory } from './visibility';

const STEPS_PER_PAGE = 100;
const INTERACTIONS_SHOWN = 50;

function memoryEntry(reader: Reader, run: Run, event: RunEvent, whole: boolean): MemoryEntry {
  const { seq, type, step, payloadBytes, window } = event;
  const frame = { seq, at: iso(event.at), type, step: step ?? null };
  // The event that ends a failed run repeats the cause of the step before it.
  const source =
    event.phase === 'failed'
      ? run.events.findLast((each) => each.seq < seq && each.to === 'failed')
      : event;
  if (isLockedAt(reader, run, source?.step))
    return { ...frame, by: null, text: LOCKED_TEXT, locked: true };
  const payload = whole ? payloadOf(reader.brain, run, event) : event.payload;
  return {
    ...frame,
    ...shownData(reader, { by: event.by ?? null, text: event.text, payload }),
    payloadBytes,
    window,
    locked: false,
  };
}

function recordSteps(reader: Reader, record: RunRecord): StepView[] {
  let time = record.startedAt;
  return record.steps.map(({ item, agent, signal, result, durationMs }, index) => {
    const id = item ?? String(index + 1);
    const planned = plannedStep(
      reader,
      { id, title: id, scope: [], agents: agent ? [agent] : [] },
      index,
    );
    const startedAt = time;
    time += durationMs ?? 0;
    const good = isGood(result) || (result === undefined && signal === 'RETURN');
    return {
      ...planned,
      status: good ? 'succeeded' : 'failed',
      agent: planned.agents[0] ?? null,
      attempts: 1,
      failures: Number(!good),
      signal: signal ?? null,
      reason: planned.locked || isGood(result) ? null : shownData(reader, result ?? null),
      startedAt: isoOrNull(startedAt),
      endedAt: isoOrNull(time),
      leaseUntil: null,
      canRetry: false,
    };
  });
}

export function runView(request: ViewRequest): RunView {
  const { brain, viewer, id, query } = request;
  const stepPage = (total: number) => ({
    offset: wholeNumber(query, 'stepOffset', 0),
    limit: STEPS_PER_PAGE,
    total,
  });
  const run = runsOf(brain).byId.get(id);
  if (!run) {
    const record = foreignRecordsOf(brain).get(id);
    if (!record) throw notFound('run');
    return {
      ...recordSummary(request, record),
      form: null,
      steps: onPage(recordSteps(request, record), stepPage(record.steps.length)),
      stepPage: stepPage(record.steps.length),
      memory: [],
      page: pageOf(query, 0),
      interactions: [],
      diagnostics: record.problem
        ? [{ code: 'invalid_yaml', severity: 'warning', message: record.problem }]
        : [],
    };
  }

  const [step, entry] = [wholeNumber(query, 'step', -1), wholeNumber(query, 'entry', -1)];
  const sees = seesStepMemory(request, run);
  const events = run.events
    .filter(
      (event) => (step === -1 || event.step === step) && (entry === -1 || event.seq === entry),
    )
    .filter((event) => viewer.human || isInMemory(run, event, sees))
    .reverse();
  const page = pageOf(query, events.length);
  return {
    ...runSummary(request, run),
    form: run.definition.fanOut ? 'fan_out' : 'chain',
    steps: onPage(run.steps, stepPage(run.steps.length)).map((state) =>
      stepView(request, run, state),
    ),
    stepPage: stepPage(run.steps.length),
    memory: onPage(events, page).map((event) => memoryEntry(request, run, event, entry !== -1)),
    page,
    interactions: [...run.interactions.values()]
      .reverse()
      .sort((a, b) => Number(isOpen(b)) - Number(isOpen(a)))
      .slice(0, INTERACTIONS_SHOWN)
      .map((interaction) => interactionView(request, run, interaction)),
    diagnostics: runsOf(brain).diagnostics.filter(({ message }) => message.includes(` ${id} `)),
  };
}
