import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DAY } from '@/lib/base/time';
import { logPath } from '@/lib/brain/runs/runs';
import { NO_OUTPUT } from '@/lib/contract/work';
import { Database } from '@/server/store/database';
import { makeScratch } from '@/test/cli';
import { StepOutputs } from './step-outputs';

test("outputs go a month after their run's log, unless it has come back", async () => {
  const { dir, remove } = makeScratch();
  const archive = new Database(join(dir, 'archive.sqlite'));
  onTestFinished(() => (archive.close(), remove()));
  const runs = ['stays', 'deleted', 'comes-back'];
  const logOf = (run: string) => join(dir, logPath(run));
  mkdirSync(dirname(logOf('stays')), { recursive: true });
  writeFileSync(logOf('stays'), '');
  const first = new StepOutputs(archive);
  for (const run of runs) first.show(run, 1, { ...NO_OUTPUT, text: run });
  first.store();
  async function keptOn(day: number) {
    const outputs = new StepOutputs(archive);
    await outputs.sweep(dir, day * DAY);
    return runs.flatMap((run) => outputs.of(run, 1)?.text ?? []);
  }

  expect(await keptOn(0)).toEqual(runs);
  writeFileSync(logOf('comes-back'), '');
  expect(await keptOn(29)).toEqual(runs);
  rmSync(logOf('comes-back'));
  expect(await keptOn(30)).toEqual(['stays', 'comes-back']);
  expect(await keptOn(60)).toEqual(['stays']);
});
