import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { Brain, BrainFile, SqlValue } from './brain';

export type Facts = Record<string, SqlValue>;

/**
 * A kind of record that a brain gains for as long as it is used, such as runs. Each has a row in the
 * store's index, which lists and totals query. `under` does not list its files, and `file` opens them.
 */
export interface RecordKind {
  /** Its first column is `id`: the name of the record's files, without their endings. */
  table: string;
  /** The SQL that makes the table. */
  schema: string;
  /** Raise it when the schema, or the reading of a record, changes. The table is then made again. */
  version: number;
  folders: string[];
  /** The names of its files. */
  names: RegExp;
  /** A folder in one of `folders` belongs to the record of that name. */
  hasFolders?: true;
  /** The other columns of a record's row. They may depend on its files alone, of which there is at least one. */
  read(files: BrainFile[], brain: Brain): Facts | undefined;
}

/** For what would go wrong with some records missing, such as a task's token or a claim's overlaps. */
export function requireIndexed(brain: Brain): void {
  const indexing = brain.indexing();
  if (indexing)
    throw new Refusal(
      'unavailable',
      say('records.still-indexing', { done: indexing.done, total: indexing.total }),
    );
}
