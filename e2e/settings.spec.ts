import { readFileSync } from 'node:fs';
import path from 'node:path';
import { startOllama } from '@/test/distillation/ollama-stand-in';
import { expect, expectAccessible, test } from './fixtures';
import { region } from './locators';

test('a run with no worker leads to Settings, where the owner sets things up', async ({
  page,
  cosmos,
}) => {
  const press = (within: string, name: string) =>
    region(page, within).getByRole('button', { name, exact: true }).click();
  const key = new URL(cosmos.links.owner).searchParams.get('token') ?? '';
  const write = (data: object) =>
    page.request.post(`${cosmos.url}/api/write`, { headers: { 'x-api-key': key }, data });
  await write({
    path: 'workflows/job.yml',
    content: 'name: job\nchain:\n  - { step: 1, agents: [debug] }\n',
  });
  await write({ action: { type: 'run.start', workflow: 'job' } });
  await page.goto(cosmos.link('/ambient'));
  await expect(region(page, 'Waiting for a worker')).toContainText('job');
  await region(page, 'Waiting for a worker').getByRole('link', { name: 'Settings' }).click();

  await press('Workers', 'Test Claude Code');
  await expect(region(page, 'Workers').getByRole('status').first()).toContainText(
    'not on the PATH',
  );

  const ollama = await startOllama();
  try {
    await page.getByLabel('Address').fill(ollama.url);
    await press('Ollama', 'Test');
    await expect(region(page, 'Ollama').getByRole('status')).toContainText('phi3:mini answers');
    await expect(region(page, 'Ollama').getByRole('status')).toContainText(
      'nomic-embed-text answers',
    );
    await press('Ollama', 'Save');
    await expect(region(page, 'Ollama')).toContainText('Search by meaning is up to date.');
    await press('Ollama', 'Turn off');
    await expect(page.getByLabel('Address')).toHaveValue('');
  } finally {
    ollama.close();
  }

  const links = 'Links and agent keys';
  await region(page, links).getByLabel('Name').fill('sam');
  await press(links, 'Make');
  await expect(page.getByRole('figure', { name: 'Link of sam' })).toContainText('?token=');

  await press('Approval rules', 'Edit billing-code');
  await page.getByLabel('Approvers', { exact: true }).fill('sam');
  await expectAccessible(page);
  await press('Approval rules', 'Review');
  await expect(page.getByRole('dialog')).toContainText('user_id: sam');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(region(page, 'Approval rules')).toContainText('sam within 1 day');
  const policy = path.join(cosmos.dir, 'ambient/authorization-policy.yml');
  expect(readFileSync(policy, 'utf8')).toContain('user_id: sam');

  await press(links, 'Revoke sam');
  await press(links, 'Revoke for good');
  await expect(region(page, links)).not.toContainText('sam');

  const inRail = page.getByRole('complementary').getByRole('link', { name: 'Settings' });
  await expect(inRail).toBeVisible();
  await page.goto(cosmos.link('/settings', 'fork'));
  await expect(page.getByText('Settings are private')).toBeVisible();
  await expect(inRail).toHaveCount(0);
});
