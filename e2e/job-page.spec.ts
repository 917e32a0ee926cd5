import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { makeScratch } from '@/test/cli';
import { bareGit, makeRepository } from '@/test/repository';
import { expect, expectAccessible, test as base } from './fixtures';
import { button, region } from './locators';

const node = `"${process.execPath}"`;
const asserting = (call: string, value: number) =>
  `require('assert').equal(require('../cart.js').${call}, ${value});\n`;

const SHOP = {
  'cart.js': 'exports.total = (price) => price;\n',
  'check.js': "for (const name of require('fs').readdirSync('test')) require('./test/' + name);\n",
  'test/base.js': asserting('total(2)', 2),
};

/** By task, the files of each attempt. */
const PLANS = {
  'Round the total': [
    {
      'cart.js': 'exports.total = (price) => Math.round(price);\n',
      'test/round.js': asserting('total(2.4)', 2),
    },
  ],
  'Refuse debts': [
    { 'cart.js': 'exports.total = (price) => Math.max(0, price);\n' },
    { 'cart.js': 'exports.total = (price) => Math.max(0, Math.round(price));\n' },
    { 'NOTES.md': 'No debts.\n' },
  ],
  'Take your time': [],
  'Double it': [{ 'cart.js': 'exports.total = (price) => price * 2;\n' }],
  'Add the catalogue': [
    {
      ...Object.fromEntries(
        Array.from({ length: 2000 }, (_, at) => [
          `items/${1000 + at}.js`,
          `exports.id = ${at};\n`.repeat(20),
        ]),
      ),
      'test/base.js': '// it.skip(\n',
      'check.js': '',
    },
  ],
};

const WORKER = `
const fs = require('node:fs');
const { task } = JSON.parse(fs.readFileSync(0, 'utf8').trim().split('\\n').at(-1)).payload.context;
for (const [file, text] of Object.entries(${JSON.stringify(PLANS)}[task.inputs.task][task.attempt - 1] ?? {})) {
  fs.mkdirSync(require('node:path').dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}
console.error('Running the tests');
if (task.inputs.task === 'Take your time') setTimeout(() => {}, 60000);
const result = { text: 'Done, and **all tests pass**.', evidence: ['test/round.js holds it'] };
console.log(JSON.stringify({ signal: 'RETURN', payload: { result } }));`;

interface Shop extends ReturnType<typeof makeRepository> {
  give(what: object): Promise<string>;
  open(run: string, role?: 'fork'): Promise<unknown>;
}

const test = base.extend<{ shop: Shop }>({
  async shop({ page, startCosmos }, provide) {
    const scratch = makeScratch();
    const worker = path.join(scratch.dir, 'worker.cjs');
    const shop = makeRepository(path.join(scratch.dir, 'shop'), SHOP);
    writeFileSync(worker, WORKER);
    const cosmos = await startCosmos({
      env: bareGit,
      flags: ['--project', `shop=${shop.dir}`, '--executor', `${node} "${worker}"`],
      prepare(dir) {
        writeFileSync(path.join(dir, 'projets/shop.md'), '# Shop\n');
        const todo = '# Shop\n\n- [ ] Round the total\n  Cents must go.\n  - [ ] 2.4 gives 2\n';
        writeFileSync(path.join(dir, 'todo/shop.md'), todo);
      },
    });
    async function act(action: object) {
      const body = JSON.stringify({ action });
      const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
      const result = await page.evaluate(
        async (init) => (await fetch('/api/write', init)).json(),
        request,
      );
      expect(result).toMatchObject({ ok: true });
      return result;
    }
    await page.goto(cosmos.link('/ambient'));
    await act({ type: 'settings.set', project: { name: 'shop', check: `${node} check.js` } });
    await provide({
      ...shop,
      give: async (what) => (await act({ type: 'run.start', project: 'shop', ...what })).run,
      open: (run, role) => page.goto(cosmos.link(`/ambient?run=${run}`, role)),
    });
    await cosmos.stop();
    scratch.remove();
  },
});

const TODO = { todo: { path: 'todo/shop.md', line: 3 } };

async function land(page: Page) {
  await button(page, 'Approve and land').click();
  await button(page, 'Land').click();
}

test('a review and a proposal are answered from Today, on a phone', async ({ page, shop }) => {
  await page.setViewportSize({ width: 375, height: 720 });
  await page.goto(new URL('/today', page.url()).href);
  const needs = region(page, 'Needs you');
  const todos = page.getByRole('list', { name: 'shop' });
  await expect(todos).toContainText('Round the total');
  await todos.getByRole('button', { name: 'Give to an agent' }).click();
  await expect(page.getByRole('dialog')).toContainText('Round the total');
  await page.keyboard.press('Escape');

  await shop.give({ task: 'Refuse debts' });
  await needs.getByRole('button', { name: /Refuse debts/ }).click();
  await button(page, 'Request changes').click();
  await page.getByRole('dialog').getByRole('textbox', { name: 'Note' }).fill('Round it too');
  await page.getByRole('dialog').getByRole('button', { name: /^Send/ }).click();
  await button(page, 'Show the diff').click();
  await expect(needs).toContainText('Math.max(0, Math.round(price))');
  await button(page, 'Reject').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Reject' }).click();
  await expect(needs).toContainText('Decided');

  await shop.give(TODO);
  await needs.getByRole('button', { name: /Round the total/ }).click();
  await expect(region(page, 'What Cosmos saw')).toContainText(/Check passed.*Proven/);
  await expect(todos).not.toContainText('Round the total');
  await button(page, 'Show the diff').click();
  await expect(needs).toContainText('Math.round(price)');
  await expect(button(page, 'Approve and land')).toBeInViewport();
  await expectAccessible(page);
  await land(page);
  await expect(needs).toContainText('Landed');
  expect(readFileSync(path.join(shop.dir, 'cart.js'), 'utf8')).toContain('Math.round');
  await expect(region(page, 'Journal')).toContainText(
    /Review of “shop · Round the total” · Approved/,
  );

  await needs.getByRole('button', { name: /Follow-ups/ }).click();
  await button(page, 'Reject').click();
  await needs.getByRole('textbox').fill('Not now');
  await needs.getByRole('button', { name: /^Reject/ }).click();
  await expect(region(page, 'Journal')).toContainText('Rejected the proposal');
  await needs.getByRole('button', { name: /Releases wait/ }).click();
  await button(page, 'Approve').click();
  await expect(region(page, 'Journal')).toContainText('Approved the proposal');
  await expect(page).toHaveURL(/\/today$/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test('a proven job is read on one screen, landed and reverted', async ({ page, shop }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const run = await shop.give(TODO);
  const card = page.getByRole('article', { name: 'Review' });
  await expect(card).toContainText('Proven');
  await expect(card.getByRole('button', { name: 'Approve and land' })).toBeVisible();
  await card.getByRole('link', { name: 'Round the total' }).click();
  await expect(page).toHaveURL(/run=/);

  await expect(region(page, 'What Cosmos saw')).toContainText(/Check passed.*Proven.*assertion/);
  await expect(region(page, 'What was asked')).toContainText('The worker’s word: test/round.js');
  await expect(page.getByRole('group', { name: 'Changes to cart.js' })).toBeInViewport({
    ratio: 1,
  });
  await expect(page.getByRole('main').getByText('Round the total')).toHaveCount(1);
  await expectAccessible(page);

  await button(page, 'Approve and land').click();
  await page.getByLabel('Commit message').fill('Drop the cents');
  await button(page, 'Land').click();
  await expect(region(page, 'Decision')).toContainText('Landed on');
  expect(shop.git('log', '-1', '--format=%s')).toBe('Drop the cents');
  await button(page, 'Revert').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Revert' }).click();
  await expect(region(page, 'Decision')).toContainText('Reverted on');
  expect(readFileSync(path.join(shop.dir, 'cart.js'), 'utf8')).toBe(SHOP['cart.js']);

  await shop.open(run, 'fork');
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await expect(region(page, 'Decision')).toHaveCount(0);
});

test('on a phone, a conflict is sent back and then lands', async ({ page, shop }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  const [first, second] = [await shop.give(TODO), await shop.give({ task: 'Refuse debts' })];
  await shop.open(second);
  await expect(region(page, 'What Cosmos saw')).toContainText('No test changed');
  await shop.open(first);
  await expect(button(page, 'Approve and land')).toBeInViewport({ ratio: 1 });
  await land(page);
  await expect(region(page, 'Decision')).toContainText('Landed on');
  await shop.open(second);
  await land(page);
  await expect(region(page, 'Decision')).toContainText(/conflicts .* in cart.js/);
  await button(page, 'Send back to resolve').click();
  await expect(page.getByRole('group', { name: 'Changes to cart.js' })).toContainText(
    'Math.max(0, Math.round',
  );
  await land(page);
  await expect(region(page, 'Decision')).toContainText('Landed on');
});

test('a false claim lands only by force, or once it is mended by hand', async ({ page, shop }) => {
  await shop.open(await shop.give({ task: 'Double it' }));
  await button(page, 'Approve and land').click();
  await expect(button(page, 'Land')).toBeDisabled();
  await page.getByLabel('Land anyway, although the check failed').check();
  await expect(button(page, 'Land')).toBeEnabled();
  await button(page, 'Close').click();
  const evidence = region(page, 'What Cosmos saw');
  await expect(evidence).toContainText('AssertionError');

  const folder = await evidence.locator('code').innerText();
  writeFileSync(path.join(folder, 'cart.js'), 'exports.total = (price) => +price;\n');
  await button(page, 'Run the checks again').click();
  await expect(evidence).toContainText('Check passed');
  await expect(page.getByRole('group', { name: 'Changes to cart.js' })).toContainText('+price');
});

test('a diff of 2,000 files has its warnings, and any file can be read', async ({ page, shop }) => {
  await shop.open(await shop.give({ task: 'Add the catalogue' }));
  await expect(button(page, 'Approve and land')).toBeInViewport();
  await expect(region(page, 'What Cosmos saw')).toContainText(
    /Skips tests.*Changes how the check runs/,
  );
  await page.getByLabel('Find a file').fill('2999');
  await expect(page.getByRole('group', { name: 'Changes to items/2999.js' })).toContainText(
    'id = 1999',
  );
});

test('a job at work shows its output, and takes a message', async ({ page, shop }) => {
  await shop.open(await shop.give({ task: 'Take your time' }));
  const conversation = region(page, 'Conversation');
  await expect(conversation).toContainText('Running the tests');
  await page.getByLabel('Write to the worker').fill('Mind the cents');
  await button(page, 'Send').click();
  await expect(page.getByRole('log')).toContainText('Mind the cents');
  await expectAccessible(page);
});

const messages = (page: Page, text: string) =>
  page.getByRole('log').getByRole('article').filter({ hasText: text });

test('a draft survives a reload, and a message is sent once', async ({ page, shop }) => {
  const [run, other] = [await shop.give({ task: 'Take your time' }), await shop.give(TODO)];
  const field = page.getByLabel('Write to the worker');
  await shop.open(run);
  await field.fill('Mind the cents');
  await shop.open(other);
  await expect(field).toHaveValue('');
  await shop.open(run);
  await expect(field).toHaveValue('Mind the cents');
  await button(page, 'Send').dblclick();
  await expect(field).toHaveValue('');

  await field.fill('Mind the tax');
  await field.press('Control+Enter');
  await field.press('Control+Enter');
  await expect(field).toHaveValue('');

  // The engine takes the message, and its answer never reaches the page.
  await page.route('**/api/write*', (route) => void route.fetch());
  await field.fill('Mind the fees');
  await field.press('Control+Enter');
  await expect(messages(page, 'Mind the fees')).toHaveCount(1);
  await expect(field).toHaveValue('Mind the fees');
  await page.route('**/api/write*', (route) => route.continue());
  await page.reload();
  await expect(field).toHaveValue('');

  await field.fill('That is all');
  await field.press('Control+Enter');
  await expect(messages(page, 'That is all')).toHaveCount(1);
  await expect(messages(page, 'Mind the')).toHaveText([/cents/, /tax/, /fees/]);
});

test('comments go with a follow-up, and a landed job goes on from what landed', async ({
  page,
  shop,
}) => {
  await shop.open(await shop.give({ task: 'Refuse debts' }));
  const field = page.getByLabel('Write to the worker');
  const diff = page.getByRole('group', { name: 'Changes to cart.js' });
  await diff
    .getByRole('button', { name: /^Comment/ })
    .last()
    .click();
  await page.keyboard.type('Round it too');
  await page.getByRole('button', { name: /^Request changes/ }).click();
  await expect(field).toBeFocused();
  await field.fill('Nearly **there**');
  await button(page, 'Follow up').click();
  await expect(messages(page, 'Nearly there')).toContainText('cart.js:1 Round it too');
  await expect(diff).toContainText('Math.round');
  await expect(messages(page, 'Running the tests')).toHaveCount(2);
  await land(page);
  await expect(field).toHaveAccessibleDescription(/starts from/);

  await field.fill('Say so in a note');
  await button(page, 'Follow up').click();
  await expect(page.getByRole('group', { name: 'Changes to NOTES.md' })).toBeVisible();
  await expect(diff).toHaveCount(0);
  await land(page);
  await expect.poll(() => shop.git('ls-files')).toContain('NOTES.md');
  expect(shop.git('show', 'HEAD:cart.js')).toContain('Math.round');
});

test('a cancelled job is taken up again by a follow-up', async ({ page, shop }) => {
  await shop.open(await shop.give({ task: 'Take your time' }));
  await expect(messages(page, 'Running the tests')).toHaveCount(1);
  await button(page, 'Cancel run').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel run' }).click();
  await page.getByLabel('Write to the worker').fill('Go on after all');
  await button(page, 'Follow up').click();
  await expect(messages(page, 'Running the tests')).toHaveCount(2);
});

test('work is pushed for a pull request, or rejected', async ({ page, shop }) => {
  const remote = path.join(shop.dir, '../remote.git');
  shop.git('init', '--bare', remote);
  const link = 'https://forge.example/shop/pull/new';
  writeFileSync(
    path.join(remote, 'hooks/post-receive'),
    `#!/bin/sh\necho "Create a pull request: ${link}"\n`,
    { mode: 0o755 },
  );
  const [first, second] = [await shop.give(TODO), await shop.give({ task: 'Refuse debts' })];
  await shop.open(first);
  await expect(button(page, 'Approve and land')).toBeVisible();
  await expect(button(page, 'Push for a pull request')).toBeHidden();
  shop.git('remote', 'add', 'origin', remote);
  await button(page, 'Push for a pull request').click();
  await expect(page.getByRole('link', { name: 'Open the pull request' })).toHaveAttribute(
    'href',
    link,
  );
  await shop.open(second);
  await button(page, 'Reject').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Reject' }).click();
  await expect(region(page, 'Decision')).toContainText('holds work that was rejected');
});
