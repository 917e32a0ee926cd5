import { isDeepStrictEqual } from 'node:util';
import { signal } from '@preact/signals-core';
import { SILENT_SESSION, type Presence } from '@/lib/brain/live';
import { followedProgram } from '@/server/agents/followed-program';
import type { Database, Table } from '@/server/store/database';
import { attempt } from '@/server/system/faults';

// All in English: this is SQL.

/** A row has a `pid` while its session runs, and `ended_at` afterwards. */
const MIGRATIONS = [
  'CREATE TABLE session_processes (session TEXT PRIMARY KEY, pid INTEGER, ended_at INTEGER)',
];
type Row = { session: string; pid: number | null; ended_at: number | null };

/** Which sessions have a process. That is stored, so that one that was killed stays ended after a restart. */
export class Processes {
  readonly presence = signal<ReadonlyMap<string, Presence>>(new Map());
  private readonly table: Table;

  constructor(
    database: Database,
    private readonly now: () => number,
  ) {
    this.table = database.table('session_processes', MIGRATIONS);
  }

  read(folder: string): void {
    const now = this.now();
    const sql = 'SELECT * FROM session_processes WHERE ended_at IS NULL OR ended_at > ?';
    const stored = attempt(() => this.table.peek<Row>(sql, now - SILENT_SESSION)) ?? [];
    const found = new Map<string, Presence>();
    const pids = new Map<string, number>();
    for (const row of stored) found.set(row.session, { status: 'ended', at: row.ended_at ?? now });

    for (const { pid, alive, session, status, waitingFor, since } of followedProgram.processesIn(
      folder,
    )) {
      const id = session ?? stored.find((row) => row.pid === pid)?.session;
      if (id && !alive && !found.has(id)) found.set(id, { status: 'ended', at: now });
      if (!id || !alive) continue;
      pids.set(id, pid);
      const before = this.presence.peek().get(id);
      const at = since ?? (before && before.status === status ? before.at : now);
      if (status) found.set(id, { status, waitingFor, running: true, at });
      // Its file is being written. With a status that is unknown, the transcript decides.
      else if (!session && before) found.set(id, before);
      else found.delete(id);
    }

    for (const id of new Set([...found.keys(), ...pids.keys()])) {
      const pid = pids.get(id) ?? null;
      if (stored.some((row) => row.session === id && row.pid === pid)) continue;
      const row = [id, pid, pid ? null : now];
      // A full disk is reported when the transcripts are stored.
      attempt(() => this.table.change('REPLACE INTO session_processes VALUES (?, ?, ?)', ...row));
    }
    if (!isDeepStrictEqual(found, this.presence.peek())) this.presence.value = found;
  }
}
