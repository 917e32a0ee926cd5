import { say } from '@/lib/contract/message';
import type { RunDetail, RunDetails } from '../run-details';
import { eventSchema, type RunEvent } from './events';

const detailSchema = eventSchema
  .pick({ text: true, payload: true, ask: true, denied: true, summary: true })
  .partial();

/** The line for the brain's log, which keeps every effect on the run and none of the words. */
export function withoutDetail(event: RunEvent): RunEvent {
  if (!event.withheld) return event;
  const { ask, denied, summary } = event;
  const permission = ask?.permission && {
    ...{ target: '', detail: '', fingerprint: '' },
    tool: ask.permission.tool,
  };
  return {
    ...event,
    text: permission || denied ? event.text : say('workflows.kept-in-store'),
    payload: undefined,
    ask: ask && { ...ask, questions: [], permission },
    denied: denied && [],
    summary: summary && { covers: summary.covers },
  };
}

export function detailOf(run: string, event: RunEvent, largePayload?: string): RunDetail {
  const { seq, at, text, payload, ask, denied, summary } = event;
  return { run, seq, at, fields: { text, payload, ask, denied, summary }, payload: largePayload };
}

/** The event as it happened, where this copy's store has its detail. */
export function withDetail(run: string, line: RunEvent, details: RunDetails): RunEvent {
  if (!line.withheld) return line;
  const { seq, at } = line;
  return { ...line, ...detailSchema.safeParse(details.fieldsOf({ run, seq, at })).data };
}
