import { computed } from '@preact/signals-core';
import { REDACTED } from '@/lib/access/redaction';
import { passagesOfTurn } from '@/lib/brain/said';
import { Database, type Table } from '@/server/store/database';
import type { IndexDatabase } from '@/server/store/index-database';
import { mirrorOf, revisionsSql } from '@/server/store/mirror';
import { WordTable, wordTablesSql } from '../../search/word-table';
import type { ConversationRow, SaidRows } from './said-rows';

// All in English: this is SQL.

const TABLES = ['said_titles', 'said_passages'];
/** Secure-delete is slow, and can leave the start of a word in the keys of pages. `removeGone` merges instead. */
const MIGRATIONS = [
  `CREATE TABLE said_documents (document INTEGER PRIMARY KEY, id TEXT, title TEXT, passages INTEGER);
   ${wordTablesSql('said')}
   ${TABLES.map((name) => `INSERT INTO ${name} (${name}, rank) VALUES ('secure-delete', 0);`).join('')}`,
  revisionsSql('said_documents'),
];
const COLUMNS = 'document, id, title, passages';
const TURNS_AT_ONCE = 20;

type Indexed = Pick<ConversationRow, 'document' | 'id' | 'title' | 'passages'>;

/** What stands for a credential or a quotation must not find them all. */
const searchable = (text: string) => text.replaceAll('(masked)', ' ').replaceAll(REDACTED, ' ');

/** The full-text rows of what was said. They are made from the archive, by whichever process needs them. */
export class SaidWords {
  readonly rows: WordTable;
  /** Where the index differs from the archive. */
  readonly difference = computed(() => {
    const [stored, indexed] = [this.said.all.value.rows, this.indexed.value.rows];
    // A number may also have become another's, if the archive was replaced by a backup.
    const gone = [...indexed.values()].flatMap(({ document, id, passages }) => {
      const now = stored.get(document);
      return now?.id === id && now.passages >= passages ? [] : document;
    });
    let [done, total] = [0, 0];
    const behind = [...stored.values()].filter(({ document, title, passages }) => {
      const row = indexed.get(document);
      total += passages;
      done += Math.min(row?.passages ?? 0, passages);
      return passages > 0 && (row?.passages !== passages || row.title !== title);
    });
    return { behind, gone, share: done / (total || 1) };
  });
  private readonly table: Table;
  private readonly indexed;
  private readonly listeners: ((documents: number[]) => void)[] = [];

  constructor(
    private readonly index: IndexDatabase,
    private readonly said: SaidRows,
    private readonly archive: Database,
  ) {
    this.table = index.table('said_documents', MIGRATIONS);
    this.indexed = mirrorOf<Indexed>(this.table, 'said_documents', COLUMNS);
    this.rows = new WordTable(this.table, 'said');
  }

  /** It runs in the index's transaction. What it deletes there leaves the disk with the words. */
  onGone(listener: (documents: number[]) => void): void {
    this.listeners.push(listener);
  }

  removeGone(): void {
    const hasRemoved = this.index.transaction(() => {
      // Another process may have stored and indexed a conversation that this one has not heard of.
      this.index.poll();
      this.archive.poll();
      const { gone } = this.difference.peek();
      if (gone.length === 0) return false;
      for (const document of gone) {
        this.rows.remove(document);
        this.table.change('DELETE FROM said_documents WHERE document = ?', document);
      }
      for (const listener of this.listeners) listener(gone);
      for (const name of TABLES)
        this.table.change(`INSERT INTO ${name} (${name}) VALUES ('optimize')`);
      return true;
    });
    if (hasRemoved) this.index.rewrite();
  }

  /** Indexes what is behind, until a time of `performance.now()`. */
  addUntil(deadline: number): void {
    this.index.transaction(() => {
      // A session that another process has forgotten must not have its title indexed again.
      this.archive.poll();
      for (const conversation of this.difference.peek().behind) {
        this.add(conversation, deadline);
        if (performance.now() > deadline) break;
      }
    });
  }

  private add({ document, id, title, passages: total }: ConversationRow, deadline: number): void {
    const sql = 'SELECT * FROM said_documents WHERE document = ?';
    const [indexed] = this.table.peek<Indexed>(sql, document);
    if (indexed?.title !== title) {
      this.rows.remove(document, ['titles']);
      this.rows.addTitle(document, searchable(title ?? ''), [id, title ?? '']);
    }
    let done = indexed?.passages ?? 0;
    while (done < total) {
      const turns = this.said.turnsFrom(document, done, TURNS_AT_ONCE);
      const before = done;
      for (const { passage, text, answers } of turns.filter(({ passage }) => passage >= before)) {
        const [first = '', ...others] = passagesOfTurn(text);
        const prompt = answers === null ? '' : (this.said.passage(document, answers)?.text ?? '');
        this.rows.addPassages(
          document,
          [`${prompt}\n${first}`, ...others].map(searchable),
          passage,
        );
        done = passage + 1 + others.length;
      }
      // Its rows are damaged, and trying again would never end.
      if (done === before) done = total;
      if (performance.now() > deadline) break;
    }
    const replace = `REPLACE INTO said_documents (${COLUMNS}) VALUES (?, ?, ?, ?)`;
    this.table.change(replace, document, id, title, done);
  }
}
