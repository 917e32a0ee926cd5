import { readFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, expectAccessible, test } from './fixtures';

const inHours = (hours: number) => new Date(Date.now() + hours * 3_600_000).toISOString();
const claim = (hours: number) => `scope: todo/tea.md\nstatus: open\nopened_at: ${inHours(hours)}\n`;

test('a tick that a lock refuses leads to its release, and then quick ticks all count', async ({
  page,
  startCosmos,
}) => {
  const files = {
    'todo/tea.md': '- [ ] Boil\n- [ ] Steep `leaves`\n- [ ] Pour [a cup](../wiki/cups.md)\n',
    'claims/sess-old.yml': claim(-30),
    'claims/sess-new.yml': claim(-1),
    'locks/tea.lock': `file: todo/tea.md\nholder: sess-old\nexpires_at: ${inHours(3)}\n`,
  };
  const cosmos = await startCosmos({
    prepare(dir) {
      mkdirSync(path.join(dir, 'locks'), { recursive: true });
      for (const [name, text] of Object.entries(files)) writeFileSync(path.join(dir, name), text);
    },
  });
  const wait = page.getByText('sess-new waits for sess-old, which is stale and holds todo/tea.md.');
  await page.goto(cosmos.link('/today'));
  await expect(wait).toBeVisible();
  const atWork = page.getByRole('region', { name: 'At work' });
  await expect(atWork.getByRole('link', { name: 'todo/tea.md' })).toContainText('Held up');

  await page.goto(cosmos.link('/projects?project=tea'));
  await expect(page.getByRole('checkbox', { name: 'Pour a cup', exact: true })).toBeEnabled();
  await expectAccessible(page);
  await page.getByRole('checkbox', { name: 'Boil' }).click();
  await expect(page.getByText(/locked by sess-old until [A-Z][a-z]{2} \d/)).toBeVisible();
  await page.getByRole('link', { name: 'See who holds it' }).click();
  const review = page.getByRole('dialog');
  await expect(review).toContainText('sess-new no longer waits for anyone.');
  await review.getByRole('button', { name: 'Release', exact: true }).click();
  await expect(review).toHaveCount(0);
  await expect(wait).toHaveCount(0);

  await page.goto(cosmos.link('/projects?project=tea'));
  await expect(page.getByRole('checkbox', { name: 'Boil' })).toBeEnabled();
  await page
    .getByRole('checkbox')
    .evaluateAll((boxes: HTMLElement[]) => boxes.forEach((box) => box.click()));
  await expect(page.getByRole('main')).toContainText('3 of 3 done');
  expect(readFileSync(path.join(cosmos.dir, 'todo/tea.md'), 'utf8')).toBe(
    files['todo/tea.md'].replaceAll('[ ]', '[x]'),
  );

  await page.getByRole('button', { name: 'Run a workflow here' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Create its note' }).click();
  await expect(page.getByLabel('Id', { exact: true })).toHaveValue('tea');
});
