import { isoOrNull } from '@/lib/base/time';
import { isGood, type RunRecord } from '@/lib/brain/runs/foreign-record';
import type { Step } from '@/lib/brain/workflows/definition';
import type { Translatable } from '@/lib/contract/message';
import { signalSchema } from '@/lib/contract/packet';
import type { RunSummary, StepView } from '@/lib/contract/views/workflows';
import { shownData } from '../redaction';
import type { Reader, Viewpoint } from '../viewer';
import { isHiddenStep } from './hidden-steps';
import { seenStep } from './seen-step';
import { NO_WAIT } from './seen-wait';

function stepOfRecord({ item, agent }: RunRecord['steps'][number], index: number): Step {
  const id = item ?? String(index + 1);
  return { id, title: id, scope: [], agents: agent ? [agent] : [] };
}

function wentWell({ result, signal }: RunRecord['steps'][number]): boolean {
  return isGood(result) || (result === undefined && signal === 'RETURN');
}

/** Such a record does not say which step its outcome and its errors came from. */
export function hasHiddenStep(viewpoint: Viewpoint, { steps }: RunRecord): boolean {
  return steps.some((recorded, index) => isHiddenStep(viewpoint, stepOfRecord(recorded, index)));
}

/** A run that another program recorded, as one viewer sees it. */
export function recordSummary(reader: Reader, record: RunRecord): Translatable<RunSummary> {
  return {
    id: record.id,
    title: shownData(reader, record.workflow),
    workflow: shownData(reader, record.workflow),
    status: record.status,
    reason: hasHiddenStep(reader, record) ? null : shownData(reader, record.outcome ?? null),
    by: null,
    startedAt: isoOrNull(record.startedAt),
    endedAt: isoOrNull(record.endedAt),
    partial: record.partial,
    done: record.steps.length,
    failed: record.steps.filter((step) => !wentWell(step)).length,
    total: record.steps.length,
    canSteer: false,
    hold: null,
    canTakeOver: false,
    ...NO_WAIT,
  };
}

export function recordSteps(reader: Reader, record: RunRecord): Translatable<StepView>[] {
  let time = record.startedAt;
  return record.steps.map((recorded, index) => {
    const { signal, result, durationMs } = recorded;
    const planned = seenStep(reader, stepOfRecord(recorded, index), index);
    const startedAt = time;
    time += durationMs ?? 0;
    const good = wentWell(recorded);
    return {
      ...planned,
      status: good ? 'succeeded' : 'failed',
      agent: planned.agents[0] ?? null,
      attempts: 1,
      failures: Number(!good),
      signal:
        signalSchema.safeParse(signal).data ??
        (planned.locked ? null : shownData(reader, signal ?? null)),
      reason: planned.locked || isGood(result) ? null : shownData(reader, result ?? null),
      startedAt: isoOrNull(startedAt),
      endedAt: isoOrNull(time),
      leaseUntil: null,
      canRetry: false,
    };
  });
}
