/** The parts of one event that quote a project: its code, a command, an edit or their output. */
export interface RunDetail {
  run: string;
  seq: number;
  /** The event's time, which tells it from an event of that number that git has taken back. */
  at: number;
  fields: object;
  /** JSON, where it is too large to be loaded with the run. */
  payload?: string;
}

export type EventKey = Pick<RunDetail, 'run' | 'seq' | 'at'>;

/**
 * What a run's log leaves out, since a brain is pushed and shared. A detail is stored before its
 * line is written and never changes, so these reads are not tracked. Another copy has none.
 */
export interface RunDetails {
  fieldsOf(event: EventKey): unknown;
  payloadOf(event: EventKey): string | undefined;
}

export const NO_RUN_DETAILS: RunDetails = { fieldsOf: () => undefined, payloadOf: () => undefined };
