import { execFileSync } from 'node:child_process';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './fixtures';
import { button } from './locators';
import { claim, send } from './worker';

const card = (page: Page) => page.getByRole('complementary', { name: 'Agent card' });

test('an owner creates an agent, patches a route to it, and runs it in a workflow', async ({
  page,
  cosmos,
}) => {
  await page.goto(cosmos.link('/?new=1&mode=table'));
  await page.getByLabel('Name', { exact: true }).fill('taster');
  await page.getByLabel('Description').fill('Tastes each release');
  await expect(page.getByLabel('Protocol')).toHaveValue(/^# taster/);
  await page.getByLabel('Add it to a tier').selectOption('free');
  await expectAccessible(page);
  await button(page, 'Review').click();
  await button(page, 'Create the agent').click();
  await expect(card(page)).toContainText('Tastes each release');

  await card(page).getByRole('tab', { name: 'Routes' }).click();
  await page.getByLabel('Agent to connect').selectOption('debug');
  await button(page, 'Show the patch').click();
  const input = (await page.getByRole('group', { name: 'Patch' }).textContent()) ?? '';
  const env = { PATH: process.env.PATH, HOME: cosmos.home, NODE_ENV: 'test' } as const;
  execFileSync('git', ['apply'], { cwd: cosmos.dir, input, env });
  await expect(page.getByRole('dialog')).toContainText('Both ends now allow');
  await button(page, 'Done').click();
  await expect(page.getByRole('switch', { name: 'Route taster → debug' })).toBeChecked();

  await page.goto(cosmos.link('/ambient'));
  await button(page, 'New workflow').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('radio', { name: /^Review a branch/ }).check();
  await dialog.getByRole('combobox').selectOption('taster');
  for (const name of ['Continue', 'Review and save', 'Save']) await button(page, name).click();
  const workflow = page.getByRole('region', { name: 'Review a branch', exact: true });
  await workflow.getByRole('button', { name: 'Run', exact: true }).click();
  await dialog.getByRole('textbox', { name: 'Branch' }).fill('fix/berths');
  await button(page, 'Start run').click();
  const worker = await cosmos.agent();
  await send(worker, await claim(worker, 'taster'), 'RETURN', { result: { text: 'It is tasty' } });
  await expect(page.getByRole('main')).toContainText('It is tasty');
});

test('a fork first sees what it can use, and what is locked only when it asks', async ({
  page,
  cosmos,
}) => {
  await page.goto(cosmos.link('/?mode=table&as=fork&tier=free'));
  const usable = page.getByRole('complementary', { name: 'What you can use' });
  const locked = page.getByRole('table').getByText('Locked', { exact: true });
  await expect(usable.getByRole('button', { name: /^debug/ })).toBeVisible();
  await expect(page.getByRole('rowheader', { name: 'debug' })).toBeVisible();
  await expect(locked).toHaveCount(0);
  await expect(button(page, 'New agent')).toHaveCount(0);
  await expectAccessible(page);
  await usable.getByRole('button', { name: /^Show what higher tiers/ }).click();
  await expect(locked.first()).toBeVisible();

  await page.getByRole('searchbox', { name: 'Search agents' }).fill('orchestrator');
  await usable.getByRole('button', { name: /^orchestrator/ }).click();
  await expect(card(page).locator('[aria-current=true]')).toContainText(
    'Load the agent orchestrator',
  );
});
