import type { LongList } from '@/lib/base/lists';
import { formsOf, wordsIn } from '@/lib/base/search/words';
import type { Brain, SqlValue } from './brain';

const FIRST_PAGE = 32;
const LARGEST_PAGE = 256;

/** SQL for "is one of" a list that is given as one value. */
export const AMONG = 'IN (SELECT value FROM json_each(?))';

export interface Selection {
  table: string;
  columns?: string;
  where?: string;
  values?: SqlValue[];
  /** It must leave no ties, or pages could overlap. */
  order: string;
}

/** The rows of a table as a list that is read only as far as it is used. */
export function selectedList<Row, Item>(
  brain: Brain,
  { table, columns = '*', where = 'true', values = [], order }: Selection,
  toItem: (row: Row) => Item,
): LongList<Item> {
  const select = <Found>(sql: string, ...more: number[]) =>
    brain.select<Found>(table, sql, ...values, ...more);
  const page = `SELECT ${columns} FROM ${table} WHERE ${where} ORDER BY ${order} LIMIT ? OFFSET ?`;
  const slice = (from: number, to: number) =>
    select<Row>(page, Math.max(0, to - from), from).map(toItem);
  return {
    get length() {
      const count = `SELECT count(*) AS count FROM ${table} WHERE ${where}`;
      return select<{ count: number }>(count)[0]?.count ?? 0;
    },
    slice,
    *[Symbol.iterator]() {
      for (let from = 0, size = FIRST_PAGE; ; size = Math.min(size * 4, LARGEST_PAGE)) {
        const items = slice(from, (from += size));
        yield* items;
        if (items.length < size) return;
      }
    },
  };
}

/** The text of a column that `matching` searches: each word follows a space. */
export const searchWords = (texts: (string | undefined)[]) =>
  ` ${wordsIn(texts.join(' ')).join(' ')}`;

const holds = (column: string, text: string) =>
  `(instr(${column}, '${text.replaceAll("'", "''")}') > 0)`;

/** The rows whose `column` has any of the terms, which are words. A term at the start of a word counts more. */
export function matching(
  column: string,
  terms: string[],
  tieBreak: string,
): Omit<Selection, 'table'> {
  const has = (text: string) => holds(column, text);
  const score = terms.map((term) => `2 * ${has(term)} + ${has(` ${term}`)}`).join(' + ');
  return { where: `(${terms.map(has).join(' OR ')})`, order: `${score} DESC, ${tieBreak}` };
}

/** The text of a column that `withEach` searches: each word and its stems, between spaces. */
export const searchForms = (texts: (string | undefined)[]) =>
  ` ${[...new Set(wordsIn(texts.join(' ')).flatMap(formsOf))].join(' ')} `;

/** SQL for the rows whose `column` has, from each group of texts, at least one. */
export const withEach = (column: string, groups: string[][]) =>
  [
    'true',
    ...groups.map((texts) => `(${texts.map((text) => holds(column, text)).join(' OR ')})`),
  ].join(' AND ');
