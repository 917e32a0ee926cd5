import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { computed } from '@preact/signals-core';
import { expect, onTestFinished, test } from 'vitest';
import { makeScratch } from '@/test/cli';
import { Database } from './database';
import { IndexDatabase } from './index-database';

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
