import { setTimeout as sleep } from 'node:timers/promises';
import type Libsql from 'libsql';
import type { ClaimWrite } from '@/lib/brain/plan';
import { messageOf, Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { isBusy, withDatabase } from './attached-database';
import { CLAIMS_AT_STAKE, missingColumns, rowOf, statementsFor } from './claim-rows';
import { columnsOf } from './table-reader';

const PATIENCE_MS = 3000;
/** SQLite waits without yielding, so the longer wait is made of many short ones. */
const WAIT_MS = 20;

function checkAndWrite(connection: Libsql.Database, change: ClaimWrite): void {
  connection.exec('BEGIN IMMEDIATE');
  const claimColumns = columnsOf(connection, 'claims');
  const missing = missingColumns(claimColumns, change);
  if (missing.length > 0) throw new Error(`its table claims has no ${missing.join(', ')}`);
  const atStake = connection.prepare(`SELECT * FROM claims WHERE ${CLAIMS_AT_STAKE}`);
  const rows = (atStake.all([change.id]) as object[]).map((cells) =>
    rowOf(Object.keys(cells), Object.values(cells)),
  );
  const sessionColumns = columnsOf(connection, 'sessions');
  const found = { claimColumns, sessionColumns, lockColumns: columnsOf(connection, 'locks'), rows };
  for (const { sql, values } of statementsFor(change, found, 'sqlite'))
    connection.prepare(sql).run(values);
  connection.exec('COMMIT');
}

export async function writeToSqlite(path: string, change: ClaimWrite): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await withDatabase(path, WAIT_MS, (connection) => checkAndWrite(connection, change));
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (!isBusy(error)) {
        const cause = messageOf(error).replace(/: file:.*/, '');
        throw new Refusal('unavailable', say('engine.claims-write-failed', { cause }));
      }
      if (Date.now() > deadline) {
        throw new Refusal('locked', say('engine.claims-write-locked'));
      }
      await sleep(WAIT_MS);
    }
  }
}
