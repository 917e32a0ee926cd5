import { z } from 'zod';
import type { ClaimWrite } from '@/lib/brain/plan';
import type { Row } from '@/lib/brain/row';
import { attempt } from '@/server/system/faults';

/**
 * CORTEX's table has no column for a claim's holder or its hand-offs, and its checks fail on a table
 * that was altered. So a field without a column is kept as JSON in the first of these that exists.
 * The scripts write neither while a claim is open, and reset both when they reuse its id.
 */
const SPARE_COLUMNS = ['result_json', 'instance'];
const NEEDED_COLUMNS = ['sess_id', 'scope', 'status', 'opened_at'];

const spareSchema = z.looseObject({
  cosmos: z.object({ version: z.literal(1), fields: z.record(z.string(), z.string()) }).optional(),
});

function parseSpare(text: string | undefined): z.infer<typeof spareSchema> {
  if (!text) return {};
  // Otherwise they are another program's words, which a write keeps beside ours.
  return attempt(() => spareSchema.parse(JSON.parse(text))) ?? { text };
}

/** The row, with the fields that were kept for want of a column. */
export function withSpareFields(row: Row): Row {
  const column = SPARE_COLUMNS.find((name) => row[name]?.includes('"cosmos"'));
  if (!column) return row;
  const { cosmos, ...others } = parseSpare(row[column]);
  if (!cosmos) return row;
  const rest = Object.keys(others).length > 0 ? JSON.stringify(others) : undefined;
  return { ...cosmos.fields, ...row, [column]: rest };
}

/** What a claims table lacks for Cosmos to write to it. */
export function missingColumns(columns: readonly string[], change?: ClaimWrite): string[] {
  // A release keeps nothing of ours in the row, so the oldest table will do.
  if (change?.releases) return ['sess_id', 'status'].filter((name) => !columns.includes(name));
  const hasSpare = SPARE_COLUMNS.some((name) => columns.includes(name));
  const missing = NEEDED_COLUMNS.filter((name) => !columns.includes(name));
  return hasSpare ? missing : [...missing, 'result_json'];
}

/** Selects the claims that a write is checked against. Its one value is the claim's id. */
// In English: SQL.
export const CLAIMS_AT_STAKE =
  "status IS NULL OR status NOT IN ('closed', 'failed') OR LOWER(sess_id) = LOWER(?)";

export interface Statement {
  table: string;
  sql: string;
  values: string[];
}

interface Found {
  claimColumns: readonly string[];
  sessionColumns: readonly string[];
  lockColumns: readonly string[];
  /** The rows of `CLAIMS_AT_STAKE`, as the table holds them. */
  rows: Row[];
}

function fitted(fields: Row, claimColumns: readonly string[], stored?: Row): [string, string][] {
  const given = Object.entries(fields).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  const placed = given.filter(([name]) => claimColumns.includes(name));
  const spare = given.filter(([name]) => !claimColumns.includes(name));
  const column = SPARE_COLUMNS.find((name) => claimColumns.includes(name));
  if (!column || spare.length === 0) return placed;
  const before = parseSpare(stored?.[column]);
  const cosmos = { version: 1, fields: { ...before.cosmos?.fields, ...Object.fromEntries(spare) } };
  return [...placed, [column, JSON.stringify({ ...before, cosmos })]];
}

function insert(verb: string, table: string, cells: [string, string][]): Statement {
  const names = cells.map(([name]) => `\`${name}\``).join(', ');
  const sql = `${verb} INTO ${table} (${names}) VALUES (${cells.map(() => '?').join(', ')})`;
  return { table, sql, values: cells.map(([, value]) => value) };
}

/** Checks a write, and gives its SQL. Names come from the planners, never from a caller. */
export function statementsFor(
  change: ClaimWrite,
  found: Found,
  dialect: 'sqlite' | 'mysql',
): Statement[] {
  const { id, opens, fields, releases } = change;
  const { claimColumns, rows } = found;
  change.check(rows.map(withSpareFields));
  const stored = rows.find(({ sess_id }) => sess_id === id);
  if (!opens) {
    const hasColumn = ([name]: [string, unknown]) => claimColumns.includes(name);
    const kept = releases ? Object.fromEntries(Object.entries(fields).filter(hasColumn)) : fields;
    const cells = fitted(kept, claimColumns, stored);
    const sql = `UPDATE claims SET ${cells.map(([name]) => `\`${name}\` = ?`).join(', ')} WHERE sess_id = ?`;
    const update = { table: 'claims', sql, values: [...cells.map(([, value]) => value), id] };
    const unlock = { table: 'locks', sql: 'DELETE FROM locks WHERE holder = ?', values: [id] };
    return [
      ...(cells.length > 0 ? [update] : []),
      ...(releases && found.lockColumns.includes('holder') ? [unlock] : []),
    ];
  }
  const claim = insert(
    'INSERT',
    'claims',
    fitted({ sess_id: id, ...fields }, claimColumns, stored),
  );
  if (!found.sessionColumns.includes('sess_id')) return [claim];
  // CORTEX's doctor counts a claim without a row in `sessions` as a fault.
  const session = Object.entries({
    sess_id: id,
    date: fields.opened_at?.slice(0, 10),
    type: fields.type,
    handoff_level: fields.handoff_level,
  }).filter(
    (entry): entry is [string, string] => !!entry[1] && found.sessionColumns.includes(entry[0]),
  );
  const verb = dialect === 'sqlite' ? 'INSERT OR IGNORE' : 'INSERT IGNORE';
  return [claim, insert(verb, 'sessions', session)];
}

/** Null and the empty string both mean that a column is not set. */
export function rowOf(columns: readonly string[], cells: readonly unknown[]): Row {
  const row: Record<string, string | undefined> = {};
  for (const [index, name] of columns.entries())
    row[name.toLowerCase()] = String(cells[index] ?? '') || undefined;
  return row;
}
