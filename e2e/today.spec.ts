import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { makeRepository } from '@/test/repository';
import { expect, expectAccessible, test } from './fixtures';
import { region } from './locators';

test('an owner reads a past day, edits the focus, and brings that edit back', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos({
    prepare(dir) {
      const { git } = makeRepository(dir);
      git('add', 'focus.md');
      git('commit', '--date', '2020-03-21T12:00:00', '--message', 'Set the course');
    },
  });
  const file = path.join(cosmos.dir, 'focus.md');
  const shipped = readFileSync(file, 'utf8');
  const confirm = (name: string) =>
    page.getByRole('dialog').getByRole('button', { name, exact: true }).click();

  await page.goto(cosmos.link('/today?day=2020-03-22'));
  await expect(region(page, 'Journal')).toContainText('Nothing is recorded');
  await page.getByRole('button', { name: 'The day before' }).click();
  await region(page, 'Journal').getByRole('link', { name: 'Set the course' }).click();
  await expect(page.getByText(/^Commit \w{8} by Ada/)).toBeVisible();
  await page.goBack();

  await region(page, 'Focus').getByRole('button', { name: 'Edit' }).click();
  await page.getByRole('textbox', { name: 'Text of focus.md' }).press('ControlOrMeta+End');
  await page.keyboard.type('Rest on Sunday.');
  await confirm('Review and save');
  await confirm('Save');
  await expect(region(page, 'Focus')).toContainText('Rest on Sunday.');

  writeFileSync(file, shipped);
  await expect(region(page, 'Needs you')).toContainText('wiped out what you edited in focus.md');
  await expectAccessible(page);
  await region(page, 'Needs you').getByRole('button', { name: 'Apply again' }).click();
  await confirm('Apply again');
  await expect(region(page, 'Focus')).toContainText('Rest on Sunday.');
  await expect(region(page, 'Needs you')).not.toContainText('wiped out');
});
