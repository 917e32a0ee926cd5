import path from 'node:path';
import { LRUCache } from 'lru-cache';
import type { z } from 'zod';
import { parseJson } from '@/lib/base/json/parse';
import {
  outlineSchema,
  type SessionOutline,
  type SessionQuery,
  type TranscriptDigest,
} from '@/lib/brain/live';
import { AMONG } from '@/lib/brain/selected-list';
import { followedProgram } from '@/server/agents/followed-program';
import type { Value } from '@/server/store/connection';
import type { Database, Table } from '@/server/store/database';
import { storeFacts } from '@/server/store/store-facts';
import { countSession, outlineOf } from './count-session';
import { DeedFinder } from './deed-finder';
import { deedsOf } from './deed-recorder';
import { stateSchema, type DigestState } from './digester';
import type { FileRecord } from './file-job';

// All in English: this is SQL.

/** `folder` is the followed one. `billed_since` is shared by a session and its forks. */
const TRANSCRIPTS = [
  `CREATE TABLE transcripts (file TEXT PRIMARY KEY, folder TEXT, session TEXT NOT NULL,
     billed_since INTEGER, size INTEGER, modified_at REAL, offset INTEGER, mark TEXT,
     state TEXT NOT NULL);
   CREATE INDEX transcripts_by_session ON transcripts (folder, session);
   CREATE INDEX transcripts_by_bill ON transcripts (folder, billed_since)`,
  // Those that still exist are read again, for their deeds.
  'UPDATE transcripts SET size = -1',
];
/** How far each transcript has been read for its turns. */
const WORDS_READ = [
  'CREATE TABLE words_read (file TEXT, folder TEXT, offset INTEGER, mark TEXT, PRIMARY KEY (file, folder))',
];
const FORGOTTEN = ['CREATE TABLE forgotten_sessions (id TEXT PRIMARY KEY) WITHOUT ROWID'];
/** A row is replaced whole, so its `revision` is higher than any before it. */
const SESSIONS = [
  `CREATE TABLE sessions (revision INTEGER PRIMARY KEY AUTOINCREMENT, folder TEXT NOT NULL,
     id TEXT NOT NULL, program TEXT NOT NULL, started_at INTEGER, last_at INTEGER, in_brain INTEGER,
     outline TEXT NOT NULL, UNIQUE (folder, id));
   CREATE INDEX sessions_by_time ON sessions (folder, last_at, started_at)`,
  'ALTER TABLE sessions ADD deeds TEXT',
];
const PLACE = 'file, size, modified_at AS modifiedAt, offset';
const FILES_OF = 'SELECT file FROM transcripts WHERE folder = ? AND session = ?';
const ADOPTED_AT_ONCE = 100;
const CACHED_SESSIONS = 1000;

type Place = Omit<FileRecord, 'mark' | 'state'>;

/** JSON is read as bytes and checked, so that damage on the disk costs its own row and no other. */
function parsed<T>(schema: z.ZodType<T>, json: string): T | undefined {
  return schema.safeParse(parseJson(json)).data;
}

/**
 * The transcripts and sessions of one folder. They are in the archive from the start, because a
 * transcript may be deleted at any time, and its row is then the only record of it.
 */
export class SessionRows {
  readonly deeds: DeedFinder;
  private readonly cached = new LRUCache<number, TranscriptDigest[]>({ max: CACHED_SESSIONS });
  private readonly known = new Map<string, SessionOutline>();
  private knownUpTo = 0;
  private readonly transcripts: Table;
  private readonly sessions: Table;
  private readonly wordsRead: Table;
  private readonly forgotten: Table;

  constructor(
    private readonly database: Database,
    private readonly folder: string,
  ) {
    this.transcripts = database.table('transcripts', TRANSCRIPTS);
    this.sessions = database.table('sessions', SESSIONS);
    this.deeds = new DeedFinder(this.sessions, folder);
    this.wordsRead = database.table('words_read', WORDS_READ);
    this.forgotten = database.table('forgotten_sessions', FORGOTTEN);
  }

  /** The sessions of every folder that was ever followed. */
  allIds(): string[] {
    const sql = 'SELECT DISTINCT session FROM transcripts';
    return this.transcripts.peek<{ session: string }>(sql).map(({ session }) => session);
  }

  /** Only their ids stay, so that their transcripts are not read again. */
  forget(ids: string[]): void {
    this.forgotten.change(
      'INSERT OR IGNORE INTO forgotten_sessions SELECT value FROM json_each(?)',
      ids,
    );
    const files = `SELECT file FROM transcripts WHERE session ${AMONG}`;
    this.wordsRead.change(`DELETE FROM words_read WHERE file IN (${files})`, ids);
    this.transcripts.change(`DELETE FROM transcripts WHERE session ${AMONG}`, ids);
    this.sessions.change(`DELETE FROM sessions WHERE id ${AMONG}`, ids);
  }

  isForgotten(session: string): boolean {
    return this.forgotten.peek('SELECT 1 FROM forgotten_sessions WHERE id = ?', session).length > 0;
  }

  unlessForgotten(session: string, store: () => void): void {
    this.database.transaction(() => {
      if (!this.isForgotten(session)) store();
    });
  }

  /** The transcripts that were counted further than their turns were read, by when their session began. */
  withUnreadWords() {
    const sql = `SELECT t.file, max(0, t.offset - coalesce(w.offset, 0)) AS left FROM transcripts t
      LEFT JOIN words_read w USING (file, folder)
      JOIN sessions s ON s.folder = t.folder AND s.id = t.session
      WHERE t.folder = ? AND w.mark IS NOT t.mark ORDER BY s.started_at`;
    return this.transcripts.peek<{ file: string; left: number }>(sql, this.folder);
  }

  wordsPlaceIn(file: string) {
    const sql = 'SELECT offset, mark FROM words_read WHERE file = ? AND folder = ?';
    return this.wordsRead.peek<Pick<FileRecord, 'offset' | 'mark'>>(sql, file, this.folder)[0];
  }

  noteWordsRead(file: string, { offset, mark }: Pick<FileRecord, 'offset' | 'mark'>): void {
    storeFacts(this.wordsRead, 'words_read', { file, folder: this.folder }, { offset, mark });
  }

  find({ id, from = 0, to = Number.MAX_SAFE_INTEGER, inBrain, limit }: SessionQuery) {
    if (id !== undefined) return this.outlines('id = ?', [id]);
    const where = 'last_at >= ? AND started_at < ? AND in_brain >= ?';
    return this.outlines(where, [from, to, inBrain ? 1 : 0], limit);
  }

  /** Only the rows that were stored since the last call are read. */
  except(ids: string[]): SessionOutline[] {
    const { known } = this;
    const sql = 'SELECT count(*) AS count FROM sessions WHERE folder = ?';
    const latest = this.revisionExcept([]) ?? 0;
    for (const each of this.outlines('revision > ?', [this.knownUpTo])) known.set(each.id, each);
    this.knownUpTo = latest;
    // A session has gone, since its only file turned out to be another's.
    if (known.size > (this.sessions.peek<{ count: number }>(sql, this.folder)[0]?.count ?? 0)) {
      known.clear();
      for (const each of this.find({})) known.set(each.id, each);
    }
    const left = new Set(ids);
    return [...known.values()]
      .filter(({ id }) => !left.has(id))
      .sort((a, b) => b.lastAt - a.lastAt);
  }

  /** It changes when any session but these does. */
  revisionExcept(ids: string[]): number | undefined {
    // The plus keeps SQLite from going through the folder's index, and so through every row.
    return this.revisionWhere(`+folder = ? AND id NOT ${AMONG}`, ids);
  }

  /** The same objects for as long as the session stands, so that what is derived from them is kept. */
  digests(session: string): TranscriptDigest[] {
    const revision = this.revisionWhere('folder = ? AND id = ?', session);
    if (revision === undefined) return [];
    const digests = this.cached.get(revision) ?? this.count(session);
    this.cached.set(revision, digests);
    return digests;
  }

  filesOf(session: string): string[] {
    return this.transcripts.rows<Place>(FILES_OF, this.folder, session).map(({ file }) => file);
  }

  placeIn(file: string) {
    const sql = `SELECT ${PLACE}, session FROM transcripts WHERE file = ?`;
    return this.transcripts.peek<Place & { session: string }>(sql, file)[0];
  }

  recordOf(file: string): FileRecord | undefined {
    return this.records('file = ?', file)[0];
  }

  save(records: FileRecord[]): void {
    if (records.length === 0) return;
    this.database.transaction(() => {
      const sessions = new Set<string>();
      const saved = new Map<string, DigestState>();
      for (const record of records) {
        const stored = this.placeIn(record.file);
        // It has grown since, and was read again by this process or another.
        if (stored && stored.modifiedAt > record.modifiedAt && stored.offset > record.offset)
          continue;
        this.put(record, this.folder);
        const { digest, bills } = record.state;
        // A copy, since counting fills in the digest.
        saved.set(record.file, {
          ...record.state,
          digest: { ...digest, usage: { ...digest.usage } },
        });
        sessions.add(digest.session).add(stored?.session ?? digest.session);
        for (const fork of this.relatedTo(digest.session, bills)) sessions.add(fork.digest.session);
      }
      for (const session of sessions) this.saveOutline(session, this.statesOf(session, saved));
    });
  }

  /** As `save`, and the record that it replaces leaves the write-ahead log. */
  replace(record: FileRecord): void {
    this.save([record]);
    this.database.scrub();
  }

  /** Keeps records whose folder is not known, for `adopt` to find. What is stored already is newer. */
  keep(records: FileRecord[]): void {
    this.database.transaction(() => {
      for (const record of records) if (!this.placeIn(record.file)) this.put(record, null);
    });
  }

  /** Takes over the records of files in this folder that were stored under another, or under none. */
  *adopt(): Generator<void> {
    const within = path.join(this.folder, path.sep);
    const sql =
      'SELECT file, folder FROM transcripts WHERE file > ? AND file < ? ORDER BY file LIMIT ?';
    for (let after: string | undefined = within; after !== undefined; yield) {
      const rows: { file: string; folder: string | null }[] = this.transcripts.peek(
        sql,
        after,
        `${within}\u{10ffff}`,
        ADOPTED_AT_ONCE,
      );
      const strays = rows.filter(({ folder }) => folder !== this.folder);
      this.save(strays.flatMap(({ file }) => this.recordOf(file) ?? []));
      after = rows.at(-1)?.file;
    }
  }

  private put({ file, size, modifiedAt, offset, mark, state }: FileRecord, folder: string | null) {
    if (this.isForgotten(state.digest.session)) return;
    const row = [file, folder, state.digest.session, state.bills[0]?.since || null];
    const sql = 'REPLACE INTO transcripts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)';
    this.transcripts.change(sql, ...row, size, modifiedAt, offset, mark, JSON.stringify(state));
  }

  private saveOutline(id: string, states: DigestState[]): void {
    this.sessions.change('DELETE FROM sessions WHERE folder = ? AND id = ?', this.folder, id);
    const outline = outlineOf(followedProgram.name, this.count(id, states));
    if (!outline) return;
    const { program, startedAt, lastAt, inBrain } = outline;
    const row = [this.folder, id, program, startedAt, lastAt, Number(inBrain)];
    const sql = 'INSERT INTO sessions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)';
    const deeds = deedsOf(states);
    this.sessions.change(
      sql,
      ...row,
      JSON.stringify(outline),
      deeds ? JSON.stringify(deeds) : null,
    );
  }

  /** Those that were `saved` just now need not be parsed. */
  private statesOf(session: string, saved?: Map<string, DigestState>): DigestState[] {
    const files = this.transcripts.peek<Place>(FILES_OF, this.folder, session);
    return files.flatMap(({ file }) => saved?.get(file) ?? this.recordOf(file)?.state ?? []);
  }

  private count(session: string, own = this.statesOf(session)): TranscriptDigest[] {
    const related = this.relatedTo(
      session,
      own.flatMap(({ bills }) => bills),
    );
    return countSession(
      own,
      related.flatMap(({ bills }) => bills),
    );
  }

  /** The session that this one was forked from, and the other forks. */
  private relatedTo(session: string, [bill]: { since: number }[]) {
    if (!bill?.since) return [];
    const where = 'folder = ? AND billed_since = ? AND session != ?';
    return this.records(where, this.folder, bill.since, session).map(({ state }) => state);
  }

  private revisionWhere(where: string, value: Value): number | undefined {
    const sql = `SELECT revision FROM sessions WHERE ${where} ORDER BY revision DESC LIMIT 1`;
    return this.sessions.rows<{ revision: number }>(sql, this.folder, value)[0]?.revision;
  }

  private records(where: string, ...values: Value[]): FileRecord[] {
    const sql = `SELECT ${PLACE}, mark, CAST(state AS BLOB) AS json FROM transcripts WHERE ${where}`;
    return this.transcripts
      .peek<Place & { mark: string; json: Uint8Array }>(sql, ...values)
      .flatMap(({ json, ...place }) => {
        const state = parsed(stateSchema, String(Buffer.from(json)));
        return state ? { ...place, state } : [];
      });
  }

  private outlines(where: string, values: Value[], limit = -1): SessionOutline[] {
    // One long value comes out of SQLite several times faster than a row for each session.
    const sql = `SELECT CAST(group_concat(outline, char(10)) AS BLOB) AS lines FROM
      (SELECT outline FROM sessions WHERE folder = ? AND ${where} ORDER BY last_at DESC LIMIT ?)`;
    const [row] = this.sessions.rows<{ lines: Uint8Array | null }>(
      sql,
      this.folder,
      ...values,
      limit,
    );
    const lines = row?.lines ? String(Buffer.from(row.lines)).split('\n') : [];
    return lines.flatMap((line) => parsed(outlineSchema, line) ?? []);
  }
}
