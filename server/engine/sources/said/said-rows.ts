import { createHash } from 'node:crypto';
import { passagesOfTurn, type Conversation, type StoredTurn, type Turn } from '@/lib/brain/said';
import { AMONG } from '@/lib/brain/selected-list';
import {
  findCorrections,
  silentDenial,
  type Occasion,
} from '@/lib/features/learning/corrections/find-corrections';
import type { Database, Table } from '@/server/store/database';
import { mirrorOf, revisionsSql } from '@/server/store/mirror';
import { storeFacts } from '@/server/store/store-facts';
import { CorrectionRows, type CorrectionPlace } from './correction-rows';

// All in English: this is SQL.

/** `folder` is the followed one, and empty for a job. A job's `stamp` tells how far it has been read. */
const CONVERSATIONS = [
  `CREATE TABLE conversations (document INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL,
     id TEXT NOT NULL, folder TEXT NOT NULL, title TEXT, topic TEXT, project TEXT, place TEXT,
     stamp TEXT, first_at INTEGER, last_at INTEGER, passages INTEGER NOT NULL DEFAULT 0,
     UNIQUE (kind, id, folder));
   CREATE TABLE turns (document INTEGER, passage INTEGER, turn INTEGER NOT NULL, at INTEGER NOT NULL,
     speaker TEXT NOT NULL, answers INTEGER, mark TEXT NOT NULL, text TEXT NOT NULL,
     PRIMARY KEY (document, passage));
   CREATE INDEX turns_by_mark ON turns (mark);
   CREATE INDEX turns_by_speaker ON turns (document, speaker, passage);
   CREATE TABLE forgotten_turns (mark TEXT PRIMARY KEY) WITHOUT ROWID`,
  revisionsSql('conversations'),
];
/** A shorter sentence that the agent said too may well be the person's own. */
const SHORTEST_ECHO = 25;
const CONVERSATION = `document, kind, id, folder, title, topic, project, place, stamp,
  first_at AS firstAt, last_at AS lastAt, passages`;
const TURN = 'passage, turn, at, speaker, answers, text';

export type Key = Pick<Conversation, 'kind' | 'id'> & { folder: string };
export type About = Pick<Conversation, 'title' | 'topic' | 'project' | 'place'> & {
  stamp: string | null;
};
export type ConversationRow = Conversation & Key & About;

export interface NewTurn extends Omit<Turn, 'turn'> {
  /** Without it, the next. */
  turn?: number;
  /** The same for each copy of the turn, as in a fork. Only its hash is kept. */
  identity: string;
  /** It is not the agent's last word before the person speaks again. */
  goesOn?: boolean;
  /** Set for the host's own words, in which corrections are looked for. */
  occasion?: Occasion & {
    /** What others said, which the text may repeat. */
    othersWords?: string;
    /** The text is the note of a denied permission, which is no turn of the conversation. */
    isDenial?: boolean;
  };
}

/** The turns of sessions and jobs. They are in the archive, so that they outlive a transcript. */
export class SaidRows {
  readonly all;
  private readonly table: Table;

  constructor(
    private readonly archive: Database,
    private readonly corrections: CorrectionRows,
  ) {
    this.table = archive.table('conversations', CONVERSATIONS);
    this.all = mirrorOf<ConversationRow>(this.table, 'conversations', CONVERSATION);
  }

  /** Leaves out the turns that are stored already, or were forgotten. */
  add(key: Key, about: About, turns: NewTurn[]): void {
    this.archive.transaction(() => {
      storeFacts(this.table, 'conversations', key, about);
      const sql =
        'SELECT document, passages FROM conversations WHERE (kind, id, folder) = (?, ?, ?)';
      type Row = Pick<Conversation, 'document' | 'passages'>;
      const [row] = this.table.peek<Row>(sql, key.kind, key.id, key.folder);
      if (row) this.append(row.document, row.passages, key.folder, turns);
    });
  }

  /** From the turn that holds a passage on. */
  turnsFrom(document: number, passage: number, most = -1): StoredTurn[] {
    const sql = `SELECT ${TURN} FROM turns WHERE document = ?1 AND passage >=
      (SELECT max(passage) FROM turns WHERE document = ?1 AND passage <= ?2) ORDER BY passage LIMIT ?3`;
    return this.table.rows<StoredTurn>(sql, document, passage, most);
  }

  passage(document: number, number: number): StoredTurn | undefined {
    const [turn] = this.turnsFrom(document, number, 1);
    const text = turn && passagesOfTurn(turn.text)[number - turn.passage];
    if (!turn || text === undefined) return undefined;
    return { ...turn, text, answers: number === turn.passage ? turn.answers : null };
  }

  passagesBetween(document: number, from: number, to: number): [number, number] {
    const sql = 'SELECT min(passage) AS first FROM turns WHERE document = ? AND at >= ?';
    const firstAt = (time: number) =>
      this.table.rows<{ first: number | null }>(sql, document, time)[0]?.first ?? Infinity;
    return [firstAt(from), firstAt(to)];
  }

  /** The marks of their turns stay, so that a fork does not bring its copies of them back. */
  forget(sessions: string[]): void {
    const which = `SELECT document FROM conversations
      WHERE kind = 'session' AND id ${AMONG}`;
    this.corrections.forget(which, sessions);
    for (const start of [
      'INSERT OR IGNORE INTO forgotten_turns SELECT mark FROM turns',
      'DELETE FROM turns',
      'DELETE FROM conversations',
    ])
      this.table.change(`${start} WHERE document IN (${which})`, sessions);
  }

  private append(document: number, first: number, folder: string, turns: NewTurn[]): void {
    let [last] = this.table.peek<StoredTurn>(
      `SELECT ${TURN} FROM turns WHERE document = ? ORDER BY passage DESC LIMIT 1`,
      document,
    );
    let passage = first;
    for (const each of turns) {
      const { identity, at, speaker, text, goesOn, occasion, turn: given } = each;
      const mark = createHash('sha1').update(identity).digest('base64url').slice(0, 16);
      if (occasion?.isDenial) {
        if (!this.isKnown(mark, folder) && !this.corrections.has(mark))
          this.hear({ document, mark, at, turn: given ?? last?.turn ?? 1 }, each);
        continue;
      }
      const { length } = passagesOfTurn(text);
      if (length === 0 || this.isKnown(mark, folder)) continue;
      const turn = given ?? (last?.turn ?? 0) + 1;
      // The first and the last words of a reply are those that speak to its prompt.
      const isAnswer = speaker === 'agent' && (last?.speaker === 'person' || !goesOn);
      const answers = isAnswer ? this.endOfLastPrompt(document, passage) : null;
      const row = [document, passage, turn, at, speaker, answers, mark, text];
      this.table.change('INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?)', ...row);
      this.hear({ document, mark, at, turn }, each);
      last = { passage, turn, at, speaker, answers, text };
      passage += length;
    }
    if (passage === first) return;
    const sql = `UPDATE conversations SET passages = ?2, last_at = ?3,
      first_at = (SELECT at FROM turns WHERE document = ?1 AND passage = 0) WHERE document = ?1`;
    this.table.change(sql, document, passage, last?.at ?? 0);
  }

  private hear(place: CorrectionPlace, { text, occasion }: NewTurn): void {
    if (!occasion) return;
    const { command, isDenial, isReaction, othersWords = '' } = occasion;
    const found = findCorrections(text, occasion).filter(
      ({ quote }) => !othersWords.includes(quote) && !this.repeatsAgent(place.document, quote),
    );
    if (found.length > 0 && isReaction && command && !isDenial)
      this.corrections.dropDenial(place.document, place.turn - 1);
    const denial = isDenial && !text && command && silentDenial(command);
    for (const correction of denial ? [denial] : found) this.corrections.add(place, correction);
  }

  private repeatsAgent(document: number, quote: string): boolean {
    const sql = `SELECT 1 FROM (SELECT text FROM turns WHERE document = ? AND speaker = 'agent'
      ORDER BY passage DESC LIMIT 10) WHERE instr(text, ?)`;
    return quote.length >= SHORTEST_ECHO && this.table.peek(sql, document, quote).length > 0;
  }

  private isKnown(mark: string, folder: string): boolean {
    const sql = `SELECT 1 FROM turns JOIN conversations USING (document) WHERE mark = ?1 AND folder = ?2
      UNION ALL SELECT 1 FROM forgotten_turns WHERE mark = ?1`;
    return this.table.peek(sql, mark, folder).length > 0;
  }

  private endOfLastPrompt(document: number, next: number): number | null {
    const sql = `SELECT coalesce((SELECT min(passage) FROM turns WHERE document = ?1 AND passage > prompt), ?2) - 1 AS last
      FROM (SELECT max(passage) AS prompt FROM turns WHERE document = ?1 AND speaker = 'person')
      WHERE prompt IS NOT NULL`;
    return this.table.peek<{ last: number }>(sql, document, next)[0]?.last ?? null;
  }
}
