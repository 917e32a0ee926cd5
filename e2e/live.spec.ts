import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { linkTo, makeScratch, serveCli } from '@/test/cli';
import { transcriptOf } from '@/test/transcript';
import { expect, expectAccessible, test as base } from './fixtures';
import { region } from './locators';

const railLink = (page: Page) => page.getByRole('link', { name: /^Brain State/ });

const test = base.extend<{ scratch: string }>({
  async scratch({}, provide) {
    const { dir, remove } = makeScratch();
    await provide(dir);
    remove();
  },
});

test('a session shows on its card, its page and the wall as it works', async ({
  page,
  context,
  startCosmos,
  scratch,
}) => {
  const file = (name: string) => path.join(scratch, 'shop', `${name}.jsonl`);
  mkdirSync(path.join(scratch, 'shop'));
  writeFileSync(file('other'), transcriptOf('other').prompt('Plan a holiday'));
  const cosmos = await startCosmos({ flags: ['--transcripts', scratch] });
  await page.goto(cosmos.link('/live'));
  await expect(page.getByText('No session has used this brain yet')).toBeVisible();
  await page.getByRole('checkbox', { name: /outside the brain/ }).check();
  await expect(page.getByRole('article')).toContainText(/Outside the brain.*Plan a holiday/);
  await page.getByRole('checkbox', { name: /outside the brain/ }).uncheck();

  const t = transcriptOf('s1');
  writeFileSync(
    file('s1'),
    t.prompt('brain boot mode work/shop') +
      t.tool('Read', { file_path: path.join(cosmos.dir, 'agents/debug.md') }, 'x'.repeat(6000)) +
      t.says('Ready.') +
      t.prompt('Fix the basket') +
      t.tool('Edit', { file_path: '/work/shop/basket.js' }),
  );
  const card = page.getByRole('article', { name: 'Fix the basket' });
  await expect(card).toContainText(/Working.*work\/shop.*Ready\..*Edit basket\.js.*debug.*12K of/);
  const wall = await context.newPage();
  await wall.goto(cosmos.link('/wall'));
  await expect(region(wall, 'Sessions at work')).toContainText('Fix the basket');

  appendFileSync(file('s1'), t.call('AskUserQuestion', { questions: [{ question: 'Euros?' }] }));
  await expect(region(wall, 'Needs a human').getByRole('listitem').first()).toContainText(
    /Fix the basket(?!.*AskUserQuestion).*Euros\?/,
  );
  await expect(region(wall, 'Sessions at work')).toContainText('No session is at work');
  await wall.close();
  await expect(card).toContainText('Waiting for an answer');
  await expect(railLink(page)).toContainText('1 pending');

  await card.getByRole('link', { name: 'Fix the basket' }).click();
  await expect(region(page, 'Files edited')).toContainText('basket.js');
  await expect(region(page, 'Resume in a terminal')).toContainText(
    'cd /work/shop && claude --resume s1',
  );
  appendFileSync(file('s1'), t.says('The basket adds up.') + t.leaves(0.25));
  await expect(region(page, 'Conversation')).toContainText('The basket adds up.');
  await expect(region(page, 'Usage')).toContainText('$0.25');
  await region(page, 'Details').getByRole('link', { name: 'work', exact: true }).click();
  await expect(page).toHaveURL(/\/sessions\?session=work/);
});

test('the example brain has sessions to filter and open, at any width', async ({
  page,
  scratch,
}) => {
  const server = await serveCli([], { home: scratch });
  const overflow = () =>
    page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth);
  try {
    await page.goto(linkTo(server.links.owner, '/live'));
    await expect(page.getByRole('article')).toContainText([
      /Waiting for you.*Example/,
      /Working.*Example/,
      /Idle.*Example/,
    ]);
    await expect(page.getByText('No session is open')).toHaveCount(0);
    await page.getByRole('link', { name: 'Past sessions and usage' }).click();
    const past = region(page, 'Past sessions').getByRole('listitem');
    await expect(past).toHaveCount(20);
    await expectAccessible(page);

    await page
      .getByRole('group', { name: 'By project' })
      .getByRole('button', { name: /ledgerline/ })
      .click();
    await expect(past).toHaveCount(6);
    await page.getByLabel('Filter by type').selectOption('debug');
    await expect(past).toHaveCount(3);
    const days = page.getByRole('group', { name: 'By day' }).getByRole('button');
    await days.first().click();
    await page.reload();
    await expect(past).toHaveCount(1);
    await expect(days.nth(2)).toBeVisible();
    await page.getByRole('button', { name: 'Clear filters' }).click();
    await expect(past).toHaveCount(20);

    await page.setViewportSize({ width: 375, height: 800 });
    await expect.poll(overflow).toBe(0);
    await page.getByRole('link', { name: 'Now', exact: true }).click();
    await page.getByRole('link', { name: /^Stop two visitors/ }).click();
    await page.getByRole('log').waitFor();
    for (const tools of await page.getByRole('log').locator('summary').all()) await tools.click();
    const subagent = region(page, 'Conversation').getByRole('group', {
      name: /^Cover simultaneous/,
    });
    await expect(subagent).toContainText('agents/testing.md');
    await expect(region(page, 'Conversation')).toContainText('Context compacted');
    await expect(region(page, 'Context over time').getByRole('img')).toBeVisible();
    await expect.poll(overflow).toBe(0);
    await expectAccessible(page);
    await region(page, 'Files edited').getByRole('button', { name: 'todo/harbor.md' }).click();
    await expect(page.getByRole('dialog')).toContainText('todo/harbor.md');
  } finally {
    await server.stop();
  }
});

test('a new brain follows nothing, and a fork link is not shown the panel', async ({
  page,
  cosmos,
}) => {
  await page.goto(cosmos.link('/state'));
  await page.getByRole('link', { name: 'Follow them' }).click();
  await expect(page.getByText('Cosmos is not following your sessions')).toBeVisible();

  await page.goto(cosmos.link('/live', 'fork'));
  await expect(page.getByText('Sessions are private')).toBeVisible();
  await page.getByRole('link', { name: 'See the claims' }).click();
  await expect(region(page, 'Claims')).toBeVisible();
  await expect(page.getByRole('link', { name: /Past sessions|Follow them/ })).toHaveCount(0);
});
