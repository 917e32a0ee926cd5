import type { Tables } from '@/lib/brain/database';
import { ON_BRANCH, type Row } from '@/lib/brain/row';
import { say } from '@/lib/contract/message';
import { rowOf, withSpareFields } from './claim-rows';
import { NEWEST_ROWS } from './claim-store';
import { OtherShape, type DoltConnection } from './dolt-connection';

interface TableShape {
  /** Without these the rows mean nothing. */
  needs: string[];
  /** Only the newest rows are read, by this column. */
  newestBy?: string;
  /** Holds the session that a row belongs to, in a table that other machines write too. */
  session?: string;
}

const SHAPES = {
  claims: { needs: ['sess_id', 'scope', 'status'], session: 'sess_id' },
  locks: { needs: ['filepath', 'holder'], session: 'holder' },
  signals: { needs: ['to_sess'], newestBy: 'created_at', session: 'from_sess' },
  sessions: { needs: [], newestBy: 'date' },
  agent_loads: { needs: [], newestBy: 'loaded_at' },
  circuit_breaker: { needs: [], newestBy: 'updated_at' },
} satisfies Record<string, TableShape>;

type AllTables = Tables & { claims: readonly Row[] };

type TableName = keyof typeof SHAPES;

const NAMES = Object.keys(SHAPES) as TableName[];

/** The branch that answers for a session: another machine's ids end in `.<its branch>`. */
export function branchOf(id: string | undefined, branches: readonly string[]): string | undefined {
  return branches.find((branch) => id?.endsWith(`.${branch}`));
}

/** One table of one branch. A row that has not changed stays the same object. */
class CachedTable {
  rows: Row[] = [];
  private stamp: string | undefined;
  private byContent = new Map<string, Row>();

  constructor(
    private readonly name: TableName,
    private readonly branch: string | undefined,
  ) {}

  async update(connection: DoltConnection, stamp: string | undefined): Promise<boolean> {
    if (stamp !== undefined && stamp === this.stamp) return false;
    const { name, branch } = this;
    const { needs, newestBy, session }: TableShape = SHAPES[name];
    const { columns } = await connection.table(`SELECT * FROM ${name} LIMIT 0`);
    const missing = needs.filter((column) => !columns.includes(column));
    if (missing.length > 0)
      throw new OtherShape(
        say('engine.table-columns-missing', { name, missing: missing.join(', ') }),
      );

    // A branch also holds a copy of main, as old as their last merge. A signal may come from `prod@<branch>`.
    const own = branch
      ? `WHERE ${session} LIKE '%.${branch}' OR ${session} LIKE '%@${branch}'`
      : '';
    const order = newestBy && columns.includes(newestBy) ? `ORDER BY \`${newestBy}\` DESC` : '';
    const limit = newestBy ? `LIMIT ${NEWEST_ROWS}` : '';
    const read = await connection.table(`SELECT * FROM ${name} ${own} ${order} ${limit}`);
    const byContent = new Map<string, Row>();
    this.rows = read.rows.map((cells) => {
      const content = cells.join('\0');
      const row = this.byContent.get(content) ?? this.rowFrom(rowOf(read.columns, cells));
      byContent.set(content, row);
      return row;
    });
    this.byContent = byContent;
    this.stamp = stamp;
    return true;
  }

  private rowFrom(stored: Row): Row {
    const row = this.name === 'claims' ? withSpareFields(stored) : stored;
    return this.branch ? { ...row, [ON_BRANCH]: this.branch } : row;
  }
}

/** Reads the tables of main and of every machine's branch, each only when the server says it changed. */
export class DoltReader {
  private cached = new Map<string, CachedTable>();
  private last: AllTables | undefined;
  private hasHashes = true;

  constructor(readonly connection: DoltConnection) {}

  async read(): Promise<AllTables> {
    const branches = await this.connection.branches();
    const cached = new Map<string, CachedTable>();
    let changed = false;
    for (const branch of [undefined, ...branches]) {
      const names = await this.enter(branch);
      const stamps = await this.stampsOf(names);
      for (const [index, name] of names.entries()) {
        const key = `${branch ?? ''}/${name}`;
        const table = this.cached.get(key) ?? new CachedTable(name, branch);
        cached.set(key, table);
        if (await table.update(this.connection, stamps[index])) changed = true;
      }
    }
    changed ||= cached.size !== this.cached.size;
    this.cached = cached;
    if (changed || !this.last) this.last = this.merged(branches);
    return this.last;
  }

  /** Moves to a branch, and gives the tables to read there. */
  private async enter(branch: string | undefined): Promise<TableName[]> {
    await this.connection.run(`USE ${this.connection.nameOf(branch)}`);
    const present = (await this.connection.table('SHOW TABLES')).rows.map(([name]) => name);
    if (!branch && !present.includes('claims'))
      throw new OtherShape(say('engine.claims-table-missing'));
    return NAMES.filter((name) => present.includes(name) && (!branch || 'session' in SHAPES[name]));
  }

  /**
   * What changes whenever a table does, committed or not: Dolt's hash of it, or another server's
   * checksum. Without either, the table is read each time.
   */
  private async stampsOf(names: TableName[]): Promise<string[]> {
    const { connection } = this;
    if (names.length === 0) return [];
    if (this.hasHashes) {
      const calls = names.map((name) => `DOLT_HASHOF_TABLE('${name}')`).join(', ');
      const hashes = await connection.optional(connection.table(`SELECT ${calls}`));
      if (hashes?.rows[0]) return hashes.rows[0].map(String);
    }
    const sums = await connection.optional(connection.table(`CHECKSUM TABLE ${names.join(', ')}`));
    this.hasHashes = !sums;
    return sums?.rows.map(([, sum]) => String(sum)) ?? [];
  }

  private merged(branches: string[]): AllTables {
    const rowsOf = (name: TableName, branch = '') =>
      this.cached.get(`${branch}/${name}`)?.rows ?? [];
    const fromBranches = (name: TableName) => branches.flatMap((branch) => rowsOf(name, branch));
    const together = (name: 'claims' | 'locks') =>
      [...rowsOf(name), ...fromBranches(name)].filter(
        (row) => branchOf(row[SHAPES[name].session], branches) === row[ON_BRANCH],
      );
    // Main's copy of a signal wins, since that is where its receiver marks it delivered.
    const onMain = new Set(rowsOf('signals').map(({ sig_id }) => sig_id));
    const signals = [
      ...rowsOf('signals'),
      ...fromBranches('signals').filter(({ sig_id }) => !onMain.has(sig_id)),
    ].sort((a, b) => (b.created_at ?? '').localeCompare(a.created_at ?? ''));
    return {
      claims: together('claims'),
      locks: together('locks'),
      signals: signals.slice(0, NEWEST_ROWS),
      sessions: rowsOf('sessions'),
      agentLoads: rowsOf('agent_loads'),
      circuitBreaker: rowsOf('circuit_breaker'),
    };
  }
}
