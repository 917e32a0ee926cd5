import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeScratch } from '@/test/cli';
import { replaceFile } from './replace-file';

test('a write clears the drafts of killed writes, and leaves backups and drafts in use', () => {
  const { dir, remove } = makeScratch();
  onTestFinished(remove);
  const old = { 'a.json.41.tmp': 0o600, 'a.json.2841': 0o200, 'a.json.20260101': 0o600 };
  for (const [name, mode] of Object.entries(old)) {
    writeFileSync(join(dir, name), '{', { mode });
    utimesSync(join(dir, name), 1, 1);
  }
  writeFileSync(join(dir, 'a.json.77'), '{', { mode: 0o200 });
  const file = join(dir, 'a.json');
  replaceFile(file, '{}');
  expect(readdirSync(dir)).toEqual(['a.json', 'a.json.20260101', 'a.json.77']);
  expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777]).toEqual(['{}', 0o600]);
});
