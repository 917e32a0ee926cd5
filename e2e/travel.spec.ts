import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './fixtures';

test('the owner takes over, or cancels, the runs of another copy', async ({ page, cosmos }) => {
  writeFileSync(
    path.join(cosmos.dir, 'workflows/job.yml'),
    'chain:\n  - { step: 1, agents: [debug] }\n',
  );
  const agent = await cosmos.agent();
  const action = { type: 'run.start', workflow: 'job' };
  const start = async () =>
    (await agent.callTool({ name: 'brain_write', arguments: { action } })).structuredContent;
  await expect.poll(start).toMatchObject({ ok: true });
  await start();
  await cosmos.stop();
  rmSync(path.join(cosmos.home, 'copies'), { recursive: true });
  await cosmos.restart();

  await page.goto(cosmos.link('/ambient'));
  const takeOver = page.getByRole('button', { name: 'Take over' });
  const dialog = page.getByRole('dialog');
  await expect(takeOver).toHaveCount(2);
  await takeOver.first().click();
  await expect(dialog).toContainText('steps are done twice');
  await dialog.getByRole('button', { name: 'Take over' }).click();
  await expect(dialog).toBeHidden();
  await expect(takeOver).toHaveCount(1);

  await page.getByRole('region', { name: 'Held back' }).getByRole('link', { name: 'job' }).click();
  const summary = page.getByRole('group', { name: 'Summary' });
  await expect(summary).toContainText('another copy');
  await expect(takeOver).toBeEnabled();
  await page.getByRole('button', { name: 'Cancel run' }).click();
  await dialog.getByRole('button', { name: 'Cancel run' }).click();
  await expect(summary).toContainText('Cancelled');
});
