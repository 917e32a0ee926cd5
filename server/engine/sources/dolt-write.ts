import type { ClaimWrite } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import { joined, say } from '@/lib/contract/message';
import { CLAIMS_AT_STAKE, missingColumns, statementsFor, withSpareFields } from './claim-rows';
import type { DoltAddress } from './database-settings';
import { describeTrouble, DoltConnection, errorCode, OtherShape } from './dolt-connection';
import { branchOf } from './dolt-reader';

/** Leaves the transaction open. Gives the tables that it wrote. */
async function checkAndWrite(connection: DoltConnection, change: ClaimWrite): Promise<string[]> {
  const columnsOf = async (table: string) =>
    (await connection.optional(connection.table(`SELECT * FROM ${table} LIMIT 0`)))?.columns ?? [];
  const [claimColumns, sessionColumns] = [await columnsOf('claims'), await columnsOf('sessions')];
  const lockColumns = change.releases ? await columnsOf('locks') : [];
  const missing = missingColumns(claimColumns, change);
  if (missing.length > 0)
    throw new OtherShape(say('engine.claims-columns-missing', { missing: missing.join(', ') }));
  const branches = await connection.branches();
  const elsewhere = branchOf(change.id, branches);
  if (elsewhere) {
    throw new Refusal(
      'invalid',
      say('engine.claim-id-of-other-machine', {
        elsewhere,
      }),
    );
  }

  await connection.run('START TRANSACTION');
  const atStake = async (branch?: string) => {
    const sql = `SELECT * FROM ${connection.nameOf(branch)}.claims WHERE ${CLAIMS_AT_STAKE}`;
    const rows = await connection.rows(branch ? sql : `${sql} FOR UPDATE`, [change.id]);
    return rows.filter(({ sess_id }) => branchOf(sess_id, branches) === branch);
  };
  const rows = await atStake();
  for (const branch of branches) rows.push(...((await connection.optional(atStake(branch))) ?? []));
  change.check(rows.map(withSpareFields));

  const stored = rows.find(({ sess_id }) => sess_id === change.id);
  const statements = statementsFor(
    change,
    { claimColumns, sessionColumns, lockColumns, stored },
    'mysql',
  );
  for (const { sql, values } of statements) await connection.run(sql, values);
  return statements.map(({ table }) => table);
}

/** As CORTEX does, a commit in Dolt's own history holds only the tables that were written. */
async function recordInDolt(connection: DoltConnection, tables: string[], message: string) {
  try {
    for (const table of tables) await connection.run('CALL DOLT_ADD(?)', [table]);
    await connection.run("CALL DOLT_COMMIT('-m', ?)", [message]);
  } catch {
    // Another server has no such history. On Dolt the rows count already, and its next commit takes them.
  }
}

/** On a connection of its own, so that no poll runs inside its transaction. */
export async function writeToDolt(address: DoltAddress, change: ClaimWrite): Promise<void> {
  let connection: DoltConnection | undefined;
  let outcome = say('engine.nothing-was-written');
  try {
    connection = await DoltConnection.open(address);
    const tables = await checkAndWrite(connection, change);
    outcome = say('engine.claim-outcome-unknown');
    await connection.run('COMMIT');
    const verb = change.opens ? 'open' : change.releases ? 'release' : 'update';
    // In English: the message of a commit, as CORTEX writes it.
    await recordInDolt(connection, tables, `bsi: ${verb} ${change.id}`);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (errorCode(error) === 'ER_DUP_ENTRY')
      throw new Refusal('conflict', say('engine.claim-id-taken', { id: change.id }));
    throw new Refusal('unavailable', joined([describeTrouble(error).message, outcome]));
  } finally {
    connection?.close();
  }
}
