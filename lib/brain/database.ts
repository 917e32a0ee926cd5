import type { Row } from './row';

/** All but the claims, which are copied to the store. */
export interface Tables {
  locks: readonly Row[];
  /** This table and the next three hold their newest 1,000 rows, newest first. */
  signals: readonly Row[];
  sessions: readonly Row[];
  agentLoads: readonly Row[];
  circuitBreaker: readonly Row[];
}

export interface Database extends Tables {
  /** Where a new claim goes. `branch` is set on a machine that writes on a Dolt branch of its own. */
  store: { kind: 'sqlite' | 'dolt'; branch?: string } | undefined;
  /** The database cannot be read now, so the rows are the last that were. */
  stale: boolean;
}

export const NO_DATABASE: Database = {
  locks: [],
  signals: [],
  sessions: [],
  agentLoads: [],
  circuitBreaker: [],
  store: undefined,
  stale: false,
};
