import { formsOf, nameToken, wordsIn } from '@/lib/base/search/words';
import { AMONG } from '@/lib/brain/selected-list';
import { ROWS_PER_DOCUMENT, type RowKind, type WordRows } from '@/lib/brain/word-index';
import type { Table } from '@/server/store/database';

// All in English: this is SQL.

const KINDS: RowKind[] = ['titles', 'passages'];

/**
 * Words go in as Cosmos has split and stemmed them, so SQLite only splits on spaces. With
 * secure-delete, a deleted row leaves no word behind in the index.
 */
export const wordTablesSql = (name: string) =>
  KINDS.map(
    (kind) => `CREATE VIRTUAL TABLE ${name}_${kind} USING fts5(words, stems, tokenize = ascii,
       prefix = '1 2 3', columnsize = 0);
     INSERT INTO ${name}_${kind} (${name}_${kind}, rank) VALUES ('secure-delete', 1);`,
  ).join('\n');

/** The full-text rows of some documents, in the tables that `wordTablesSql(name)` made. */
export class WordTable implements WordRows {
  constructor(
    private readonly table: Pick<Table, 'peek' | 'change'>,
    private readonly name: string,
  ) {}

  /** `names` are the whole queries that should find the document first. */
  addTitle(document: number, title: string, names: string[] = []): void {
    this.add('titles', document * ROWS_PER_DOCUMENT, title, names.filter(Boolean).map(nameToken));
  }

  /** `first` is the number of the first of them, so that a document can grow. */
  addPassages(document: number, texts: string[], first = 0): void {
    for (const [at, text] of texts.slice(0, Math.max(0, ROWS_PER_DOCUMENT - first)).entries())
      this.add('passages', document * ROWS_PER_DOCUMENT + first + at, text);
  }

  remove(document: number, kinds = KINDS): void {
    const first = document * ROWS_PER_DOCUMENT;
    for (const kind of kinds) {
      const sql = `DELETE FROM ${this.name}_${kind} WHERE rowid >= CAST(? AS INTEGER) AND rowid < CAST(? AS INTEGER)`;
      this.table.change(sql, first, first + ROWS_PER_DOCUMENT);
    }
  }

  match(kind: RowKind, expression: string, most: number): number[] {
    const from = `${this.name}_${kind}`;
    // One long value comes out of SQLite several times faster than a row for each match.
    const sql = `SELECT json_group_array(rowid) AS ids FROM
      (SELECT rowid FROM ${from} WHERE ${from} MATCH ? ORDER BY rowid DESC LIMIT ?)`;
    return JSON.parse(this.table.peek<{ ids: string }>(sql, expression, most)[0]?.ids ?? '[]');
  }

  words(kind: RowKind, ids: number[]): Map<number, string[]> {
    const sql = `SELECT json_group_array(json_array(id, c0)) AS rows FROM ${this.name}_${kind}_content
      WHERE id ${AMONG}`;
    const [found] = this.table.peek<{ rows: string }>(sql, ids);
    const rows: [number, string][] = JSON.parse(found?.rows ?? '[]');
    return new Map(rows.map(([id, words]) => [id, words.split(' ')]));
  }

  private add(kind: RowKind, id: number, text: string, tokens: string[] = []): void {
    const words = wordsIn(text);
    const stems = new Set(tokens);
    for (const word of new Set(words))
      for (const form of formsOf(word)) if (form !== word) stems.add(form);
    const sql = `INSERT INTO ${this.name}_${kind} (rowid, words, stems) VALUES (CAST(? AS INTEGER), ?, ?)`;
    this.table.change(sql, id, words.join(' '), [...stems].join(' '));
  }
}
