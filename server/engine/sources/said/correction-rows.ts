import { createHash, randomBytes } from 'node:crypto';
import type { Correction, Demand, StoredCorrection } from '@/lib/brain/corrections';
import { topicsToJoin } from '@/lib/features/learning/corrections/topics';
import type { Value } from '@/server/store/connection';
import { Database, type Table } from '@/server/store/database';

// All in English: this is SQL.

/**
 * `demands` and `key` hold hashes of terms. A row with no `document` is what stays of a forgotten
 * quote whose topic was proposed, so that a rejected rule does not come back.
 */
const MIGRATIONS = [
  `CREATE TABLE corrections (id INTEGER PRIMARY KEY, topic TEXT NOT NULL, demands TEXT NOT NULL,
     document INTEGER, mark TEXT, turn INTEGER, at INTEGER, quote TEXT, rule TEXT, broken_by TEXT,
     sign TEXT, clarity INTEGER);
   CREATE INDEX corrections_by_topic ON corrections (topic);
   CREATE INDEX corrections_by_demands ON corrections (topic, demands);
   CREATE INDEX corrections_by_document ON corrections (document, topic);
   CREATE INDEX corrections_by_mark ON corrections (mark);
   CREATE TABLE correction_topics (topic TEXT PRIMARY KEY, conversations INTEGER NOT NULL);
   CREATE INDEX correction_topics_by_size ON correction_topics (conversations);
   CREATE TABLE correction_keys (key TEXT, topic TEXT, PRIMARY KEY (key, topic)) WITHOUT ROWID;
   CREATE INDEX correction_keys_by_topic ON correction_keys (topic)`,
];
/** These bound the work for a new correction, however many there are. */
const TOPICS_PER_KEY = 20;
const MOST_CANDIDATES = 60;
const MOST_READ = 60;
const MOST_PER_CONVERSATION = 2;

export interface CorrectionPlace {
  document: number;
  mark: string;
  turn: number;
  at: number;
}

const hash = (term: string) => createHash('sha1').update(term).digest('base64url').slice(0, 8);

const hashed = ({ wanted, terms, name, picks }: Demand): Demand => ({
  wanted,
  terms: terms.map(hash).sort(),
  name: name && hash(name),
  picks: picks.map(([set, term]) => [hash(set), hash(term)]),
});

/** Two demands that say the same share their name, their only term or a pair of terms. */
const keysOf = (demands: Demand[]) =>
  demands.flatMap(({ wanted, terms, name }) => {
    const pairs = terms.flatMap((term, index) => terms.slice(index + 1).map((next) => term + next));
    return [...(name ? [name] : []), ...(terms.length > 1 ? pairs : terms)].map(
      (key) => `${Number(wanted)}${key}`,
    );
  });

/** The corrections of sessions and jobs. Each is given its topic as it is stored. */
export class CorrectionRows {
  private readonly table: Table;

  constructor(
    archive: Database,
    private readonly isProposed: (topic: string) => boolean,
  ) {
    this.table = archive.table('corrections', MIGRATIONS);
  }

  topics(least: number): string[] {
    const sql = 'SELECT topic FROM correction_topics WHERE conversations >= ?';
    return this.table.rows<{ topic: string }>(sql, least).map(({ topic }) => topic);
  }

  of(topic: string, folder: string | null): StoredCorrection[] {
    const sql = `SELECT kind, conversations.id AS conversation, project, turn, at, quote, rule, sign,
      broken_by AS brokenBy, clarity FROM corrections INDEXED BY corrections_by_topic
      CROSS JOIN conversations USING (document)
      WHERE corrections.topic = ? AND (kind = 'run' OR folder = ?) ORDER BY corrections.id LIMIT ?`;
    return this.table
      .rows<StoredCorrection>(sql, topic, folder, MOST_READ)
      .map((row) => ({ ...row, brokenBy: row.brokenBy ?? undefined }));
  }

  has(mark: string): boolean {
    return this.table.peek('SELECT 1 FROM corrections WHERE mark = ?', mark).length > 0;
  }

  add({ document, mark, turn, at }: CorrectionPlace, correction: Correction): void {
    const { quote, rule, brokenBy = null, sign, clarity } = correction;
    const demands = correction.demands.map(hashed);
    const topic = this.topicFor(demands);
    const sql = 'SELECT 1 FROM corrections WHERE document = ? AND topic = ?';
    const earlier = this.table.peek(sql, document, topic).length;
    if (earlier >= MOST_PER_CONVERSATION) return;
    this.table.change(
      'INSERT INTO corrections VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
      ...[
        topic,
        JSON.stringify(demands),
        document,
        mark,
        turn,
        at,
        quote,
        rule,
        brokenBy,
        sign,
        clarity,
      ],
    );
    this.table.change(
      `INSERT INTO correction_topics VALUES (?1, ?2)
       ON CONFLICT DO UPDATE SET conversations = conversations + ?2`,
      topic,
      Number(earlier === 0),
    );
    this.index(topic, [demands]);
  }

  /** The person has said why they denied a command, and their words take the place of the denial. */
  dropDenial(document: number, turn: number): void {
    this.remove("document = ? AND turn = ? AND sign = 'denied'", document, turn);
  }

  /** `which` selects the documents. A denial is no turn, so its mark is kept here. */
  forget(which: string, value: Value): void {
    const where = `document IN (${which})`;
    this.table.change(
      `INSERT OR IGNORE INTO forgotten_turns SELECT mark FROM corrections WHERE ${where}`,
      value,
    );
    this.remove(where, value);
  }

  private remove(where: string, ...values: Value[]): void {
    const sql = `SELECT DISTINCT topic FROM corrections WHERE ${where}`;
    for (const { topic } of this.table.peek<{ topic: string }>(sql, ...values)) {
      const these = `WHERE ${where} AND topic = ?`;
      if (this.isProposed(topic))
        this.table.change(
          `INSERT INTO corrections (topic, demands) SELECT DISTINCT topic, demands FROM corrections ${these}`,
          ...[...values, topic],
        );
      this.table.change(`DELETE FROM corrections ${these}`, ...values, topic);
      this.recount(topic);
    }
  }

  private topicFor(demands: Demand[]): string {
    const sql = 'SELECT topic FROM correction_keys WHERE key = ? LIMIT ?';
    const near = keysOf(demands)
      .map((key) => this.table.peek<{ topic: string }>(sql, key, TOPICS_PER_KEY))
      .sort((a, b) => a.length - b.length)
      .flatMap((rows) => rows.map(({ topic }) => topic));
    const candidates = [...new Set(near)].slice(0, MOST_CANDIDATES);
    const proposed = candidates.filter(this.isProposed);
    const others = candidates.filter((topic) => !proposed.includes(topic));
    const joined = topicsToJoin(demands, [...proposed, ...others], (topic) =>
      this.membersOf(topic),
    );
    const [topic = randomBytes(6).toString('hex'), ...rest] = joined;
    const merged = rest.filter((each) => others.includes(each));
    for (const each of merged) {
      this.table.change('UPDATE corrections SET topic = ? WHERE topic = ?', topic, each);
      this.recount(each);
    }
    if (merged.length > 0) this.recount(topic);
    return topic;
  }

  private membersOf(topic: string): Demand[][] {
    const sql = 'SELECT DISTINCT demands FROM corrections WHERE topic = ? LIMIT ?';
    return this.table
      .peek<{ demands: string }>(sql, topic, MOST_READ)
      .map(({ demands }) => JSON.parse(demands));
  }

  private recount(topic: string): void {
    for (const name of ['correction_topics', 'correction_keys'])
      this.table.change(`DELETE FROM ${name} WHERE topic = ?`, topic);
    this.table.change(
      `INSERT INTO correction_topics SELECT topic, count(DISTINCT document) FROM corrections
       WHERE topic = ? GROUP BY topic`,
      topic,
    );
    this.index(topic, this.membersOf(topic));
  }

  private index(topic: string, members: Demand[][]): void {
    const sql = 'INSERT OR IGNORE INTO correction_keys SELECT value, ? FROM json_each(?)';
    this.table.change(sql, topic, members.flatMap(keysOf));
  }
}
