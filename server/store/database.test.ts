import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { computed } from '@preact/signals-core';
import { expect, onTestFinished, test } from 'vitest';
import { makeScratch } from '@/test/cli';
import { Database } from './database';
import { IndexDatabase } from './index-database';
import { mirrorOf, revisionsSql } from './mirror';

const FIRST = 'CREATE TABLE fruit (name TEXT PRIMARY KEY)';
const SECOND = "ALTER TABLE fruit ADD colour TEXT DEFAULT 'green'";

function setUp() {
  const scratch = makeScratch();
  onTestFinished(scratch.remove);
  const file = path.join(scratch.dir, 'copy', 'archive.sqlite');
  function open(at = file) {
    const database = new Database(at);
    onTestFinished(() => database.close());
    return database;
  }
  return { dir: scratch.dir, open };
}

test('a query runs again when another connection changes its table, and not for other tables', async () => {
  const { open } = setUp();
  const [reader, writer] = [open().table('fruit', [FIRST]), open()];
  let runs = 0;
  const names = computed(() => (runs++, reader.rows('SELECT name FROM fruit')));
  expect(names.value).toEqual([]);
  writer.table('nuts', ['CREATE TABLE nuts (name)']).change("INSERT INTO nuts VALUES ('pecan')");
  writer.table('fruit', [FIRST]).change('INSERT INTO fruit VALUES (?)', 'pear');
  await expect.poll(() => names.value).toEqual([{ name: 'pear' }]);
  expect(runs).toBe(2);
});

test('a table is migrated with its rows, and one from a newer release is refused', () => {
  const { open } = setUp();
  open().table('fruit', [FIRST]).change('INSERT INTO fruit VALUES (?)', 'pear');
  expect(open().table('fruit', [FIRST, SECOND]).rows('SELECT * FROM fruit')).toEqual([
    { name: 'pear', colour: 'green' },
  ]);
  expect(() => open().table('fruit', [FIRST])).toThrow(/archive\.sqlite.*newer/);
});

test('a transaction that fails stores nothing, and the next one works', () => {
  const database = setUp().open();
  const fruit = database.table('fruit', [FIRST]);
  const add = (name: string) => fruit.change('INSERT INTO fruit VALUES (?)', name);
  expect(() => database.transaction(() => ['pear', 'pear'].map(add))).toThrow('archive.sqlite');
  add('plum');
  expect(fruit.rows('SELECT name FROM fruit')).toEqual([{ name: 'plum' }]);
});

test('a file that cannot be opened reads as empty, and a write names it and the cause until that is mended', () => {
  const { dir, open } = setUp();
  const file = path.join(dir, 'damaged.sqlite');
  writeFileSync(file, 'Not a database. '.repeat(100));
  const fruit = open(file).table('fruit', [FIRST]);
  expect(fruit.rows('SELECT * FROM fruit')).toEqual([]);
  expect(() => fruit.change("INSERT INTO fruit VALUES ('pear')")).toThrow(
    /damaged\.sqlite.*is damaged/,
  );
  rmSync(file);
  fruit.change("INSERT INTO fruit VALUES ('pear')");
  expect(fruit.rows('SELECT * FROM fruit')).toEqual([{ name: 'pear' }]);
});

test.each([
  ['damaged', (file: string) => writeFileSync(file, 'Not a database. '.repeat(100))],
  ['in the way of a folder', (file: string) => mkdirSync(file)],
])('an index whose file is %s works all the same', (_fault, spoil) => {
  const file = path.join(setUp().dir, 'index.sqlite');
  spoil(file);
  const index = new IndexDatabase(file);
  onTestFinished(() => index.close());
  const fruit = index.table('fruit', [FIRST]);
  fruit.change("INSERT INTO fruit VALUES ('pear')");
  expect(fruit.rows('SELECT * FROM fruit')).toEqual([{ name: 'pear' }]);
});

test('an index that is deleted while it is open is built again, on disk', async () => {
  const file = path.join(setUp().dir, 'index.sqlite');
  const index = new IndexDatabase(file);
  onTestFinished(() => index.close());
  const fruit = index.table('fruit', [FIRST]);
  index.onEmptied(() => fruit.change("INSERT INTO fruit VALUES ('plum')"));
  fruit.change("INSERT INTO fruit VALUES ('pear')");
  for (const ending of ['', '-wal', '-shm']) rmSync(file + ending);
  index.poll();
  await expect.poll(() => fruit.rows('SELECT * FROM fruit')).toEqual([{ name: 'plum' }]);
  expect(existsSync(file)).toBe(true);
});

test('a mirror follows what another connection adds, changes and deletes, and reads only that', () => {
  const { open } = setUp();
  const notes = ['CREATE TABLE notes (document INTEGER PRIMARY KEY, title)', revisionsSql('notes')];
  const [reader, writer] = [open(), open().table('notes', notes)];
  const mirror = mirrorOf(reader.table('notes', notes), 'notes', 'document, title');
  const after = (...changes: string[]) => {
    for (const sql of changes) writer.change(sql);
    reader.poll();
    return [...mirror.value.rows.values()];
  };
  const add = (document: number) => `INSERT INTO notes (document, title) VALUES (${document}, 'a')`;
  const [first] = after(add(1), add(2));
  const edited = after("UPDATE notes SET title = 'b' WHERE document = 2");
  expect(edited).toEqual([first, { document: 2, title: 'b' }]);
  expect(edited[0]).toBe(first);
  expect(after('DELETE FROM notes WHERE document = 2', add(3))).toEqual([
    { document: 1, title: 'a' },
    { document: 3, title: 'a' },
  ]);
});
