import type { TrialChange } from '@/lib/brain/trial-change';
import { slotsOf } from '@/lib/brain/trials/trials';
import type { AttemptReport, Side, Trial } from '@/lib/contract/trial';
import type { Database, Table } from '@/server/store/database';

// All in English: this is SQL.

const MIGRATIONS = [
  `CREATE TABLE trials (id TEXT PRIMARY KEY, proposal TEXT NOT NULL, started_at INTEGER,
     ended_at INTEGER, trial TEXT NOT NULL);
   CREATE INDEX trials_by_proposal ON trials (proposal, started_at);
   CREATE INDEX trials_by_end ON trials (ended_at);
   CREATE TABLE trial_attempts (trial TEXT, number INTEGER, state TEXT, passed INTEGER,
     rules_broken INTEGER, tokens INTEGER, cost_usd REAL, lost_usd REAL, waits_until INTEGER,
     report TEXT NOT NULL, PRIMARY KEY (trial, number))`,
];

/** Trials exist nowhere else, so they are in the archive. `lib/brain/trials` reads them. */
export class StoredTrials {
  private readonly table: Table;

  constructor(private readonly archive: Database) {
    this.table = archive.table('trials', MIGRATIONS);
  }

  /** Stores a trial whose attempts were all judged. `resultOf` gives that of a case on one side. */
  storeWhole(
    trial: Trial,
    resultOf: (index: number, side: Side) => { rulesBroken: number; report: AttemptReport },
  ): void {
    for (const { number, index, side } of slotsOf(trial)) {
      const { rulesBroken, report } = resultOf(index, side);
      const { state, tokens, costUsd, check } = report;
      const passed = Number(!!check?.passed);
      const facts = { number, state, passed, rulesBroken, tokens, costUsd };
      this.store({ trial, attempt: { ...facts, lostUsd: 0, waitsUntil: null, report } });
    }
  }

  store({ trial, attempt }: TrialChange): void {
    const { id, proposal, startedAt, end } = trial;
    this.archive.transaction(() => {
      const row = [id, proposal, startedAt, end?.at ?? null, JSON.stringify(trial)];
      this.table.change('REPLACE INTO trials VALUES (?, ?, ?, ?, ?)', ...row);
      if (!attempt) return;
      const { number, state, passed, rulesBroken, tokens, costUsd, lostUsd, waitsUntil } = attempt;
      const facts = [state, passed, rulesBroken, tokens, costUsd, lostUsd, waitsUntil];
      const sql = 'REPLACE INTO trial_attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)';
      this.table.change(sql, id, number, ...facts, JSON.stringify(attempt.report));
    });
  }
}
