import type Libsql from 'libsql';
import { backgroundTurn } from '../pending';
import { ClaimTable, type KeyedRow } from './claim-table';
import { selectorFor, toRow } from './table-reader';
const CHUNK = 400;

const toKeyed = ([id, json]: [number, string]): KeyedRow => [id, toRow(json)];

/**
 * Copies the claims that are new or have not ended, which is quick: nearly all of a long-lived table
 * has ended. Returns how many rows the table has more or fewer than the store, if that may not be all.
 */
export function copyLikelyChanges(
  connection: Libsql.Database,
  claims: ClaimTable,
): number | undefined {
  const selector = selectorFor(connection, 'claims');
  const [count, { lastKey, unendedKeys }] = [selector?.count() ?? 0, claims.held];
  if (!selector || count <= CHUNK || !selector.hasRowIds) {
    const rows = selector?.select('').map(toKeyed) ?? [];
    claims.put(rows);
    return void claims.keepOnly(rows.map(([key]) => key));
  }
  const isUnended = selector.columns.includes('status')
    ? "status NOT IN ('closed', 'failed')"
    : 'false';
  const where = `rowid >= ${lastKey} OR ${isUnended} OR rowid IN (${unendedKeys.slice(1, -1)})`;
  const rows = selector.select(`WHERE ${where} ORDER BY rowid DESC LIMIT ${CHUNK}`);
  claims.put(rows.map(toKeyed));
  const missing = Math.abs(count - claims.held.count);
  return missing > 0 || rows.length === CHUNK ? missing : undefined;
}

/** Compares every claim, a few at a time. `read` lends the database for a moment. */
export async function copyAllClaims(
  read: <T>(work: (connection: Libsql.Database) => T) => Promise<T>,
  claims: ClaimTable,
  stamp: string | undefined,
): Promise<void> {
  const keys: number[] = [];
  for (let isLast = false; !isLast;) {
    await backgroundTurn();
    isLast = await read((connection) => {
      const selector = selectorFor(connection, 'claims');
      const next = `WHERE rowid > ${keys.at(-1) ?? -Number.MAX_SAFE_INTEGER} ORDER BY rowid LIMIT ${CHUNK}`;
      const rows = selector?.select(selector.hasRowIds ? next : '') ?? [];
      for (const [key] of rows) keys.push(key);
      claims.put(rows.map(toKeyed));
      if (selector?.hasRowIds && rows.length === CHUNK) return false;
      claims.keepOnly(keys, stamp);
      return true;
    });
  }
}
