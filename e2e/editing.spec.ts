import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, openPanel, test, type Cosmos } from './fixtures';

const read = ({ dir }: Cosmos, file: string) => readFileSync(path.join(dir, file), 'utf8');
const button = (page: Page, name: string) =>
  page.getByRole('dialog').getByRole('button', { name, exact: true });

test('a coach level is changed through review, and undone from History', async ({
  page,
  cosmos,
}) => {
  const before = read(cosmos, 'brain-compose.yml');
  await page.goto(cosmos.link('/gates?q=debug'));
  const level = page.getByRole('region', { name: 'free' }).getByLabel('Coach level');
  await expect(page.getByRole('row', { name: /^debug/ })).toContainText('from free');
  await expectAccessible(page);

  await level.selectOption('full');
  await expect(page.locator('[data-line=added]')).toHaveText(/coach_level: full +# boot/);
  expect(read(cosmos, 'brain-compose.yml')).toBe(before);
  await expectAccessible(page);
  await button(page, 'Apply').click();
  await expect(level).toHaveValue('full');
  expect(read(cosmos, 'brain-compose.yml')).toBe(before.replace('level: boot', 'level: full'));

  await openPanel(page, 'History');
  await page.getByRole('list', { name: 'Changes' }).getByRole('button').click();
  const change = page.getByRole('region', { name: 'Change' });
  await expect(change.locator('[data-line=removed]')).toContainText('coach_level: boot');
  await change.getByRole('button', { name: 'Undo' }).click();
  await button(page, 'Undo').click();
  await expect(page.getByRole('list', { name: 'Changes' })).toContainText('Undone');
  expect(read(cosmos, 'brain-compose.yml')).toBe(before);

  await page.reload();
  await expect(change.getByRole('button', { name: 'Show what undid it' })).toBeVisible();
  await expectAccessible(page);
});

test('a fork sees its own tier, with nothing to edit', async ({ page, cosmos }) => {
  await page.goto(cosmos.link('/gates', 'fork'));
  await expect(page.getByRole('region', { name: /^Your tier/ })).toContainText('Read-only');
  await expect(page.getByRole('region', { name: 'Agents' })).toContainText('debug');
  await expect(page.getByRole('main').locator('input, select, [role=switch]')).toHaveCount(0);
});

test('a route is turned off, and one outside the matrix gets a patch', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos({
    prepare(dir) {
      for (const [id, peer] of [
        ['ping', 'pong'],
        ['pong', 'human'],
      ]) {
        const ipc = `{ sends_to: [${peer}], receives_from: [ping] }`;
        const text = `---\nname: ${id}\nbrain:\n  scope: project\n  ipc: ${ipc}\n---\n`;
        writeFileSync(path.join(dir, `agents/${id}.md`), text);
      }
    },
  });
  await page.goto(cosmos.link('/?mode=table&agent=ping&tab=routes'));
  const route = page.getByRole('switch', { name: 'Route ping → pong' });
  await route.click();
  await button(page, 'Apply').click();
  await expect(route).not.toBeChecked();
  expect(read(cosmos, 'profil/routing.yml')).toMatch(/from: ping,\s+to: pong,\s+enabled: false/);
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(route).toBeChecked();

  await page.getByLabel('Agent to connect').selectOption('debug');
  await page.getByRole('button', { name: 'Show the patch', exact: true }).click();
  await expect(page.getByRole('group', { name: 'Patch' })).toContainText('+++ b/agents/ping.md');
  await expect(page.getByRole('dialog')).toContainText('In agents/ping.md, add debug to sends_to.');
});

test('a draft outlives a reload and a change on disk, and both are saved', async ({
  page,
  cosmos,
}) => {
  const file = 'projets/harbor.md';
  const before = read(cosmos, file);
  await page.goto(cosmos.link(`/history?file=${file}`));
  await button(page, 'Edit').click();
  const editor = page.getByRole('textbox', { name: `Text of ${file}` });
  await editor.press('ControlOrMeta+End');
  await page.keyboard.type('Mine');
  await expectAccessible(page);
  await page.reload();
  await expect(page.getByText('Unsaved changes.')).toBeVisible();

  writeFileSync(path.join(cosmos.dir, file), `Theirs\n${before}`);
  await expect(page.getByRole('region', { name: 'On disk' })).toContainText('Theirs');
  await expect(page.getByRole('region', { name: 'Your draft' })).toContainText('Mine');
  await button(page, 'Merge both').click();
  await button(page, 'Review and save').click();
  await button(page, 'Save').click();
  await expect(page.getByText('Saved.', { exact: true })).toBeVisible();
  expect(read(cosmos, file)).toBe(`Theirs\n${before}Mine`);
});

test('a write whose reply is lost is made once', async ({ page, cosmos }) => {
  let lost = false;
  await page.route('**/api/write*', async (route) => {
    if (lost || route.request().postData()?.includes('dryRun')) return route.continue();
    lost = true;
    await route.fetch();
    await route.abort();
  });
  await page.goto(cosmos.link('/gates'));
  await page.getByRole('checkbox', { name: 'deploy at free' }).click();
  await button(page, 'Apply').click();
  await expect(page.getByRole('button', { name: 'Undo' })).toBeVisible();
  await openPanel(page, 'History');
  await expect(page.getByRole('list', { name: 'Changes' }).getByRole('listitem')).toHaveCount(1);
});

test('typing goes on through changes on disk, and clashes are settled one by one', async ({
  page,
  startCosmos,
}) => {
  const file = 'wiki/plan.md';
  const plan = '# Plan\n\nOwner: Ada\n\nDue: Friday\n\n- Draft it\n';
  const onDisk = (dir: string, text: string) => writeFileSync(path.join(dir, file), text);
  const cosmos = await startCosmos({ prepare: (dir) => onDisk(dir, plan) });
  await page.goto(cosmos.link(`/history?file=${file}`));
  await button(page, 'Edit').click();
  const editor = page.getByRole('textbox', { name: `Text of ${file}` });
  await editor.getByText('Due: Friday').click();
  await page.keyboard.press('End');

  const retitled = plan.replace('# Plan', '# The plan');
  onDisk(cosmos.dir, retitled);
  await expect(editor).toContainText('The plan');
  await page.keyboard.type(' noon');
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('- Te');
  onDisk(cosmos.dir, `${retitled.replace('Ada', 'Grace').replace('Friday', 'Monday')}- Ship it\n`);
  await expect(page.getByText('The file changed on disk')).toBeVisible();
  await page.keyboard.type('st it\n');

  const clash = (name: string) => page.getByRole('region', { name, exact: true });
  await expect(clash('Clash 2')).toContainText('- Test it');
  await clash('Clash 1').getByRole('radio', { name: 'Keep mine' }).check();
  await expect(button(page, 'Merge both')).toBeDisabled();
  await expectAccessible(page);
  await button(page, 'Discard').click();
  await expect(editor).not.toContainText('Test it');
  await page.reload();
  await button(page, 'Edit').click();
  await button(page, 'Bring back the discarded draft').click();

  await clash('Clash 1').getByRole('radio', { name: 'Keep mine' }).check();
  await clash('Clash 2').getByRole('radio', { name: 'Keep both' }).check();
  await button(page, 'Merge both').click();
  await button(page, 'Review and save').dblclick({ delay: 60 });
  await button(page, 'Save').click();
  await expect(page.getByText('Saved.', { exact: true })).toBeVisible();
  expect(read(cosmos, file)).toBe(
    '# The plan\n\nOwner: Grace\n\nDue: Friday noon\n\n- Draft it\n- Ship it\n- Test it\n',
  );
});

test('Markdown that is nested without end shows as plain text', async ({ page, cosmos }) => {
  await page.goto(cosmos.link('/state'));
  const show = (text: string) => writeFileSync(path.join(cosmos.dir, 'now.md'), text);
  const notice = page.getByText('Shown as plain text');
  for (const text of [`${'>'.repeat(5000)} Deep`, `${'*'.repeat(600)}Deep${'*'.repeat(600)}`]) {
    show(text);
    await expect(notice).toBeVisible();
    await expect(page.getByRole('main')).toContainText(text);
    show('> **Shallow**');
    await expect(page.locator('blockquote strong')).toHaveText('Shallow');
    await expect(notice).toBeHidden();
  }
});
