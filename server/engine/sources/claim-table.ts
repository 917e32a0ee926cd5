import { batch, signal, untracked } from '@preact/signals-core';
import type { Brain } from '@/lib/brain/brain';
import { hasEnded, toClaim } from '@/lib/brain/claim';
import { claimFacts } from '@/lib/brain/claim-join';
import type { Row } from '@/lib/brain/row';
import { AMONG } from '@/lib/brain/selected-list';
import type { Table } from '@/server/store/database';
import { IndexDatabase } from '@/server/store/index-database';
import { storeFacts } from '@/server/store/store-facts';
import { backgroundTurn } from '../pending';
const JOINED_AT_ONCE = 400;

/** Each database's rows, as `key` and JSON, and the state of that database when they were last all compared. */
const ROWS = [
  `CREATE TABLE claim_rows (source TEXT, key, claim TEXT, isEnded, row TEXT, PRIMARY KEY (source, key));
   CREATE INDEX claim_rows_by_claim ON claim_rows (source, claim);
   CREATE INDEX claim_rows_unended ON claim_rows (source, key) WHERE NOT isEnded`,
];
const SOURCES = [
  'CREATE TABLE claim_sources (source TEXT PRIMARY KEY, stamp TEXT)',
  'ALTER TABLE claim_sources ADD firstReadAt',
];

const onEachChange = (table: string, enqueue: (record: string) => string) =>
  Object.entries({ INSERT: ['new'], UPDATE: ['old', 'new'], DELETE: ['old'] })
    .map(
      ([change, records]) => `CREATE TRIGGER ${table}_${change} AFTER ${change} ON ${table} BEGIN
        ${records.map((record) => `INSERT INTO claims_to_join ${enqueue(record)} ON CONFLICT DO NOTHING;`).join('')} END;`,
    )
    .join('');

/** A change to a file or a row is queued in the same transaction, so no crash can lose it. */
const JOINED = [
  `CREATE TABLE claims (source TEXT, id TEXT, row, path, isInFile, hasTwins, isEnded, openedAt, changedAt,
     coldStart, name, session, projectByPath, projectByLabel, UNIQUE (source, id));
   CREATE INDEX claims_by_end ON claims (source, isEnded, openedAt DESC, id);
   CREATE INDEX claims_by_opening ON claims (source, openedAt);
   CREATE INDEX claims_by_change ON claims (source, changedAt DESC, id);
   CREATE INDEX claims_by_cold_start ON claims (source, openedAt DESC, id, coldStart) WHERE coldStart IS NOT NULL;
   CREATE INDEX claims_by_name ON claims (source, name, openedAt DESC, id);
   CREATE INDEX claims_by_twins ON claims (source, hasTwins, openedAt DESC, id);
   CREATE INDEX claims_by_session ON claims (source, session, openedAt DESC, id) WHERE session IS NOT NULL;
   CREATE INDEX claims_by_path ON claims (source, projectByPath, changedAt DESC, id) WHERE projectByPath IS NOT NULL;
   CREATE INDEX claims_by_label ON claims (source, projectByLabel, changedAt DESC, id) WHERE projectByLabel IS NOT NULL;
   CREATE TABLE claims_to_join (source TEXT, id TEXT, PRIMARY KEY (source, id)) WITHOUT ROWID;
   ${onEachChange('claim_rows', (record) => `VALUES (${record}.source, ${record}.claim)`)}
   ${onEachChange('claim_files', (record) => `SELECT source, ${record}.claim FROM claim_sources WHERE ${record}.claim IS NOT NULL`)}`,
];

export type KeyedRow = [key: string | number, row: Row];

/** Copies the claims of a database to the store, and joins each with its file. */
export class ClaimTable {
  /** Names the database in use. */
  readonly source = signal('');
  /** Set while claims may be missing: how many are still to be read or joined. */
  readonly left = signal<number | undefined>(undefined);
  private readonly rows: Table;
  private readonly sources: Table;
  private readonly joined: Table;
  private unread: number | undefined;
  private joining: Promise<void> | undefined;
  private isClosed = false;

  constructor(
    private readonly index: IndexDatabase,
    private readonly brain: Brain,
  ) {
    this.rows = index.table('claim_rows', ROWS);
    this.sources = index.table('claim_sources', SOURCES);
    this.joined = index.table('claims', JOINED);
  }

  use(source: string): void {
    this.index.transaction(() => {
      const add = 'INSERT OR IGNORE INTO claim_sources (source, firstReadAt) VALUES (?, ?)';
      if (this.sources.change(add, source, Date.now()) === 0) return;
      const sql =
        'INSERT OR IGNORE INTO claims_to_join SELECT ?, claim FROM claim_files WHERE claim IS NOT NULL';
      this.joined.change(sql, source);
    });
    this.source.value = source;
    this.join();
  }

  get stamp(): string | undefined {
    const sql = 'SELECT stamp FROM claim_sources WHERE source = ?';
    return (
      this.sources.peek<{ stamp: string | null }>(sql, this.source.peek())[0]?.stamp ?? undefined
    );
  }

  /** What a quick look at the database needs to know. */
  get held(): { count: number; lastKey: number; unendedKeys: string } {
    const sql = `SELECT (SELECT count(*) FROM claim_rows WHERE source = ?1) AS count,
      (SELECT coalesce(max(key), 0) FROM claim_rows WHERE source = ?1) AS lastKey,
      (SELECT json_group_array(key) FROM claim_rows INDEXED BY claim_rows_unended
        WHERE source = ?1 AND NOT isEnded) AS unendedKeys`;
    const [held] = this.rows.peek<ClaimTable['held']>(sql, this.source.peek());
    return held ?? { count: 0, lastKey: 0, unendedKeys: '[]' };
  }

  put(rows: KeyedRow[]): void {
    const values = rows.map(([key, row]) => {
      const claim = toClaim(row, undefined);
      return [key, claim.id, Number(hasEnded(claim)), JSON.stringify(row)];
    });
    const sql = `INSERT INTO claim_rows
      SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM json_each(?) WHERE true
      ON CONFLICT DO UPDATE SET (claim, isEnded, row) = (excluded.claim, excluded.isEnded, excluded.row)
      WHERE row != excluded.row`;
    if (rows.length > 0) this.rows.change(sql, this.source.peek(), JSON.stringify(values));
    this.join();
  }

  /** Ends a reading of the whole database, which had these keys and this stamp. */
  keepOnly(keys: KeyedRow[0][], stamp?: string): void {
    const source = this.source.peek();
    this.index.transaction(() => {
      this.rows.change(
        `DELETE FROM claim_rows WHERE source = ? AND key NOT ${AMONG}`,
        source,
        keys,
      );
      this.sources.change(
        'UPDATE claim_sources SET stamp = ?2 WHERE source = ?1 AND stamp IS NOT ?2',
        source,
        stamp ?? null,
      );
    });
    this.expect(undefined);
  }

  /** How many rows of the database are known to be missing. */
  expect(unread: number | undefined): void {
    this.unread = unread;
    this.join();
  }

  /** Joins what is queued. A long queue is finished in the background. */
  join(): void {
    const source = this.source.peek();
    const queued = (most: number) =>
      this.joined.peek<{ id: string }>(
        'SELECT id FROM claims_to_join WHERE source = ? LIMIT ?',
        source,
        most,
      );
    batch(() => {
      if (queued(1).length > 0)
        this.index.transaction(() => {
          const sql = 'SELECT firstReadAt FROM claim_sources WHERE source = ?';
          const [own] = this.sources.peek<{ firstReadAt: number | null }>(sql, source);
          for (const { id } of queued(JOINED_AT_ONCE))
            this.joinOne(source, id, own?.firstReadAt ?? 0);
        });
      const hasMore = queued(1).length > 0;
      this.left.value = this.unread ?? (hasMore ? JOINED_AT_ONCE : undefined);
      if (hasMore) this.joining ??= this.joinSoon();
    });
  }

  close(): void {
    this.isClosed = true;
  }

  private async joinSoon(): Promise<void> {
    await backgroundTurn();
    this.joining = undefined;
    if (!this.isClosed) this.join();
  }

  private joinOne(source: string, id: string, firstReadAt: number): void {
    const sql =
      'SELECT row FROM claim_rows INDEXED BY claim_rows_by_claim WHERE source = ? AND claim = ? ORDER BY key DESC LIMIT 1';
    const [stored] = this.rows.peek<{ row: string }>(sql, source, id);
    const facts = untracked(() =>
      claimFacts(this.brain, id, stored && (JSON.parse(stored.row) as Row), firstReadAt),
    );
    storeFacts(this.joined, 'claims', { source, id }, facts);
    this.joined.change('DELETE FROM claims_to_join WHERE source = ? AND id = ?', source, id);
  }
}
