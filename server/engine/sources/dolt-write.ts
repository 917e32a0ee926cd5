import type { ClaimWrite } from '@/lib/brain/plan';
import type { Row } from '@/lib/brain/row';
import { Refusal } from '@/lib/contract/errors';
import { joined, say } from '@/lib/contract/message';
import { faultCode } from '@/server/system/faults';
import { CLAIMS_AT_STAKE, missingColumns, statementsFor, withSpareFields } from './claim-rows';
import type { DoltAddress } from './database-settings';
import { describeTrouble, DoltConnection, OtherShape } from './dolt-connection';
import { branchOf } from './dolt-reader';

/** Each from the branch that answers for it. `FOR UPDATE` holds on MySQL; Dolt takes it and locks nothing. */
async function claimsAtStake(connection: DoltConnection, id: string): Promise<Row[]> {
  const branches = await connection.branches();
  const atStake = async (branch?: string) => {
    const sql = `SELECT * FROM ${connection.nameOf(branch)}.claims WHERE ${CLAIMS_AT_STAKE}`;
    const rows = await connection.rows(branch ? sql : `${sql} FOR UPDATE`, [id]);
    return rows.filter(({ sess_id }) => branchOf(sess_id, branches) === branch);
  };
  const rows = await atStake();
  for (const branch of branches) rows.push(...((await connection.optional(atStake(branch))) ?? []));
  return rows;
}

/** Leaves the transaction open. Gives the tables that it wrote. */
async function checkAndWrite(connection: DoltConnection, change: ClaimWrite): Promise<string[]> {
  const columnsOf = async (table: string) =>
    (await connection.optional(connection.table(`SELECT * FROM ${table} LIMIT 0`)))?.columns ?? [];
  const [claimColumns, sessionColumns] = [await columnsOf('claims'), await columnsOf('sessions')];
  const lockColumns = change.releases ? await columnsOf('locks') : [];
  const missing = missingColumns(claimColumns, change);
  if (missing.length > 0)
    throw new OtherShape(say('engine.claims-columns-missing', { missing: missing.join(', ') }));
  const elsewhere = branchOf(change.id, await connection.branches());
  if (elsewhere) {
    throw new Refusal('invalid', say('engine.claim-id-of-other-machine', { elsewhere }));
  }

  await connection.run('START TRANSACTION');
  const rows = await claimsAtStake(connection, change.id);
  const found = { claimColumns, sessionColumns, lockColumns, rows };
  const statements = statementsFor(change, found, 'mysql');
  for (const { sql, values } of statements) await connection.run(sql, values);
  return statements.map(({ table }) => table);
}

/**
 * On Dolt, two transactions may each pass their check and both commit. So a new claim is checked again
 * once others can see it, and taken back if it conflicts: of two that do this, the later sees the other.
 */
async function confirmOrWithdraw(connection: DoltConnection, change: ClaimWrite, tables: string[]) {
  const rows = await claimsAtStake(connection, change.id);
  try {
    change.check(rows.filter(({ sess_id }) => sess_id !== change.id).map(withSpareFields));
  } catch (refusal) {
    await connection.run('START TRANSACTION');
    for (const table of tables.toReversed())
      await connection.run(`DELETE FROM ${table} WHERE sess_id = ?`, [change.id]);
    await connection.run('COMMIT');
    throw refusal;
  }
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
    await connection.run('COMMIT').catch((error: unknown) => {
      // Dolt's answer when another transaction has changed the same cells. It has rolled ours back.
      if (faultCode(error) !== 'ER_LOCK_DEADLOCK') throw error;
      throw new Refusal('conflict', say('claims.changed-meanwhile', { id: change.id }));
    });
    if (change.opens) await confirmOrWithdraw(connection, change, tables);
    const verb = change.opens ? 'open' : change.releases ? 'release' : 'update';
    // In English: the message of a commit, as CORTEX writes it.
    await recordInDolt(connection, tables, `bsi: ${verb} ${change.id}`);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (faultCode(error) === 'ER_DUP_ENTRY')
      throw new Refusal('conflict', say('engine.claim-id-taken', { id: change.id }));
    throw new Refusal('unavailable', joined([describeTrouble(error).message, outcome]));
  } finally {
    connection?.close();
  }
}
