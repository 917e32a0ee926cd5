import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { connectMcp } from '@/test/cli';
import { bareGit, makeRepository } from '@/test/repository';
import { expect, expectAccessible, test, type Cosmos, type CosmosOptions } from './fixtures';
import { button } from './locators';
import { act } from './worker';

const TODOS = `# Shop

- [ ] Fix the crash when the cart is empty
  - [ ] An empty cart costs 0
- [ ] Write tests for the tax
- [ ] Name the cart
`;

const WORKER = `require('fs').writeFileSync('work.txt', 'done');
  console.log(JSON.stringify({ signal: 'RETURN', payload: { result: { text: 'Done.' } } }));`;

const rowOf = (page: Page, text: string) =>
  page.getByRole('region', { name: 'To-dos' }).getByRole('listitem').filter({ hasText: text });

/** The example with a project whose repository Cosmos has not been told of. */
async function startShop(start: (options: CosmosOptions) => Promise<Cosmos>) {
  const flags: string[] = [];
  let folder = '';
  const cosmos = await start({
    flags,
    env: bareGit,
    prepare(dir) {
      writeFileSync(path.join(dir, 'projets/shop.md'), '# Shop\n\nPrices are in euros.\n');
      writeFileSync(path.join(dir, 'todo/shop.md'), TODOS);
      const worker = path.join(dir, '../worker.cjs');
      writeFileSync(worker, WORKER);
      flags.push('--executor', `"${process.execPath}" "${worker}"`);
      const shop = makeRepository(path.join(dir, '../shop'), {
        '.gitignore': '.env\n',
        'package.json': '{ "scripts": { "test": "node check.js" } }',
        'check.js': "require('fs').readFileSync('.env'); console.log('3 tests pass');",
      });
      shop.put('.env', 'MODE=test\n');
      folder = shop.dir;
    },
  });
  return { cosmos, folder };
}

test.use({ viewport: { width: 375, height: 740 } });

test('on a phone, the host sets a project up in the form and gives two to-dos', async ({
  page,
  startCosmos,
}) => {
  const { cosmos, folder } = await startShop(startCosmos);
  const form = page.getByRole('dialog');
  await page.goto(cosmos.link('/projects?project=shop'));
  await button(rowOf(page, 'Fix the crash'), 'Give to an agent').click();
  await expect(form.getByLabel('Agent')).toHaveValue('debug');
  await form.getByText(/^Reads the task/).click();
  await expect(form).toContainText('agents/debug.md');
  await expect(form).toContainText('projets/shop.md');
  await expect(form).not.toContainText('agents/deploy.md');
  await form.getByLabel('Agent').selectOption('deploy');
  await expect(form).toContainText('agents/deploy.md');
  await form.getByLabel('Agent').selectOption('debug');

  await form.getByLabel('This work is not code').check();
  await expect(button(form, 'Give')).toBeEnabled();
  await form.getByLabel('This work is not code').uncheck();
  await expect(button(form, 'Give')).toBeDisabled();
  await form.getByLabel('Repository folder').fill(path.dirname(folder));
  await button(form, 'Use this folder').click();
  await expect(form.getByRole('alert')).toContainText('git');
  await form.getByLabel('Repository folder').fill(folder);
  await button(form, 'Use this folder').click();

  await expect(form.getByLabel('Check command')).toHaveValue('npm test');
  await expect(form.getByLabel('Files to copy')).toHaveValue('.env');
  await expect(form).toContainText('with your rights');
  await expect(button(form, 'Give')).toBeDisabled();
  await form.getByLabel('Set-up command').fill('echo no network; exit 3');
  await button(form, 'Test').click();
  await expect(form.getByRole('group', { name: /^Output of echo/ })).toHaveText('no network');
  await form.getByLabel('Set-up command').fill('');
  await form.getByLabel('Check command').fill(`"${process.execPath}" check.js`);
  await button(form, 'Test').click();
  await form.getByText('Output', { exact: true }).click();
  await expect(form).toContainText('3 tests pass');
  await expectAccessible(page);
  await button(form, 'Confirm').click();

  await button(form, 'Add other to-dos').click();
  await expect(form.getByRole('checkbox', { name: 'An empty cart' })).toBeDisabled();
  await form.getByRole('checkbox', { name: 'Write tests' }).check();
  await expect(form.getByLabel('Agent').last()).toHaveValue('testing');
  await button(form, 'Give').click();
  for (const text of ['Fix the crash', 'Write tests'])
    await expect(rowOf(page, text).getByRole('link')).toHaveText('To review', { timeout: 20_000 });
  await expect(button(page.getByRole('listitem'), 'Give to an agent')).toHaveCount(1);
  await expect(button(rowOf(page, 'Name the cart'), 'Give to an agent')).toBeVisible();
  await expectAccessible(page);
  await rowOf(page, 'Fix the crash').getByRole('link').click();
  await expect(page).toHaveURL(/\/ambient\?run=job-/);

  // Approved alone, as a script may do it, the work has yet to land.
  const run = new URL(page.url()).searchParams.get('run');
  const key = new URL(cosmos.links.owner).searchParams.get('token') ?? '';
  const owner = await connectMcp({ ...cosmos.mcp, key });
  const [view] = (await owner.readResource({ uri: `brain://runs/${run}` })).contents;
  const [{ id, token }] = JSON.parse(view && 'text' in view ? view.text : '').interactions;
  await act(owner, { type: 'interaction.answer', id, token, decision: 'approve' });
  await owner.close();
  await page.goto(`${cosmos.url}/today`);
  await page.getByRole('button', { name: 'Review and land' }).click();
  await expect(button(page, 'Approve and land')).toBeVisible();
  await page.getByRole('link', { name: 'Open its page' }).click();
  await expect(page).toHaveURL(`${cosmos.url}/ambient?run=${run}`);

  await page.goto(`${cosmos.url}/settings`);
  await button(page, 'How it runs').scrollIntoViewIfNeeded();
  await button(page, 'How it runs').click();
  await form.getByLabel('Another command to allow').fill('git status');
  await page.keyboard.press('Enter');
  await expect(button(form, 'Take back git status')).toBeVisible();
  await form.getByRole('button', { name: /^Take back .*check\.js$/ }).click();
  await expect(form.getByRole('listitem')).toHaveCount(1);
  await page.reload();
  await button(page, 'How it runs').click();
  await expect(form.getByRole('listitem')).toHaveText([/^git status/]);
});

test('a sentence typed in Ctrl-K becomes a job, by keyboard alone', async ({ page, cosmos }) => {
  const form = page.getByRole('dialog', { name: 'Give to an agent' });
  await page.goto(cosmos.link('/projects'));
  await page.getByRole('link', { name: /^Harbor/ }).waitFor();
  await page.keyboard.press('Control+k');
  await page.keyboard.type('Debug the zebra stampede');
  await expect(page.getByRole('option', { name: /^Give to an agent With/ })).toBeVisible();
  await page.keyboard.press('Control+Enter');
  await expect(form.getByLabel('What should be done?')).toBeFocused();
  await page.keyboard.type(' today');
  await expect(form.getByLabel('Agent')).toHaveValue('debug');
  await expect(button(form, 'Look for a worker again')).toBeVisible();
  await page.keyboard.press('Control+Enter');
  await expect(page).toHaveURL(/\/ambient\?run=job-/);
  await expect(page.getByRole('main')).toContainText('Debug the zebra stampede today');
});

test('a fork link is told that its job awaits the host', async ({ page, startCosmos }) => {
  const { cosmos } = await startShop(startCosmos);
  const form = page.getByRole('dialog');
  await page.goto(cosmos.link('/projects?project=shop', 'fork'));
  await button(rowOf(page, 'Name the cart'), 'Give to an agent').click();
  await expect(form).toContainText('has authorised it');
  await expect(form.getByLabel('Repository folder')).toHaveCount(0);
  await button(form, 'Give').click();
  await expect(rowOf(page, 'Name the cart').getByRole('link')).toHaveText('Awaits the host');
  await expect(button(page, 'How it runs')).toHaveCount(0);
});
