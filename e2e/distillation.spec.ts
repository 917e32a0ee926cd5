import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { makeScratch } from '@/test/cli';
import { hangs, message, sends, startOllama } from '@/test/distillation/ollama-stand-in';
import { expect, expectAccessible, test } from './fixtures';

test('sets up, cancels, fails, distils and searches', async ({ page, startCosmos }) => {
  const ollama = await startOllama();
  const logs = makeScratch();
  try {
    writeFileSync(path.join(logs.dir, 'storage.jsonl'), message('Decided to keep SQLite.'));
    writeFileSync(path.join(logs.dir, 'hosting.jsonl'), message('Decided to host at home.'));
    const cosmos = await startCosmos({
      flags: ['--ollama', ollama.url, '--ollama-model', 'tiny:1b', '--transcripts', logs.dir],
    });
    await page.goto(cosmos.link('/distillation'));
    const run = page.getByRole('button', { name: 'Distil now' });
    const jobs = page.getByRole('region', { name: 'Jobs' });
    const notes = page.getByRole('region', { name: 'Notes' });

    await expect(run).toBeDisabled();
    await page.getByRole('switch', { name: 'Distillation' }).click();
    await page.getByLabel('To-dos').click();
    await expect(page.getByLabel('To-dos')).not.toBeChecked();
    await expect(page.getByRole('region', { name: 'Settings' })).toContainText('tiny:1b');

    ollama.next = [hangs, sends(404, { error: 'model not found' })];
    await run.click();
    await expect(jobs.getByRole('progressbar')).toBeVisible();
    await expect(jobs).toContainText('hosting.jsonl');
    await expect.poll(() => ollama.requests.length).toBe(1);
    expect(ollama.requests[0]?.format?.required).toEqual(['decisions', 'code_changes']);
    await jobs.getByRole('button', { name: 'Cancel' }).click();
    await expect(jobs).toContainText('Cancelled');
    await run.click();
    await expect(jobs).toContainText('ollama pull tiny:1b');
    await run.click();
    await expect(jobs).toContainText('2 transcripts · 2 notes');

    await page.getByLabel('Search notes').fill('sqlite');
    await expect(notes.getByRole('button')).toHaveCount(1);
    await notes.getByRole('button').click();
    await expect(notes.locator('.markdown li')).toHaveText('Decided to keep SQLite.');
    await expectAccessible(page);

    await page.goto(`${cosmos.url}/distillation?as=fork&tier=free`);
    await expect(page.getByText('Distillation is locked')).toBeVisible();
  } finally {
    ollama.close();
    logs.remove();
  }
});

test('names the flags that it lacks', async ({ page, cosmos }) => {
  await page.goto(cosmos.link('/distillation'));
  await expect(page.getByText('Distillation needs Ollama and transcripts')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Distil now' })).toBeDisabled();
});
