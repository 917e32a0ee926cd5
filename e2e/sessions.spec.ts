import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, test, type Cosmos } from './fixtures';
import { button } from './locators';

const NOTE = 'wiki/long-note.md';
const MANIFEST = `session_type: trial
L0:
  - KERNEL.md
L1:
  - now.md   # first
  - profil/objectifs.md
  - focus.md
L2:
  template: "projets/{project}.md"
`;
const WITH_NOTE = MANIFEST.replace('focus.md\n', `focus.md\n  - ${NOTE}\n`);

const fileOf = (dir: string, id = 'trial') => path.join(dir, `contexts/session-${id}.yml`);
const onDisk = ({ dir }: Cosmos) => readFileSync(fileOf(dir), 'utf8');

function prepare(dir: string) {
  writeFileSync(fileOf(dir), MANIFEST);
  const text = `# Long note\n\n## Boot summary\n\nShort.\n\n## Detail\n\n${'Many words. '.repeat(900)}\n`;
  writeFileSync(path.join(dir, NOTE), text);
}

const layer = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const tokens = async (page: Page) =>
  Number(await page.getByRole('meter').getAttribute('aria-valuenow'));

async function open(page: Page, cosmos: Cosmos, role?: 'fork') {
  await page.goto(cosmos.link('/sessions?session=trial', role));
  await page.getByLabel('Search the library').fill('long-note');
  await expect(layer(page, 'Library').getByRole('listitem')).toHaveCount(1);
}

async function save(page: Page) {
  await button(page, 'Review and save').click();
  await button(page, 'Save').click();
  await button(page, 'Undo').waitFor();
  await expect(layer(page, 'Unsaved edits')).toBeHidden();
}

test('a drag moves the meter with no request; saving adds one line, and Undo removes it', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos({ prepare });
  const sent: string[] = [];
  page.on('request', (request) => request.url().includes('/api/') && sent.push(request.url()));
  page.on('websocket', (socket) =>
    socket.on('framesent', ({ payload }) => {
      if (String(payload).includes('brain://sessions')) sent.push(String(payload));
    }),
  );
  await open(page, cosmos);
  const before = await tokens(page);
  sent.length = 0;

  await button(page, `Drag ${NOTE}`).hover();
  await page.mouse.down();
  const box = (await layer(page, 'L1').boundingBox())!;
  await page.mouse.move(box.x + 100, box.y + box.height - 4, { steps: 6 });
  await expect.poll(() => tokens(page)).toBeGreaterThan(before + 1000);
  await expect(layer(page, 'Unsaved edits')).toBeHidden();
  const predicted = await tokens(page);
  await page.mouse.up();
  await expect(layer(page, 'L1')).toContainText(NOTE);
  expect(sent).toEqual([]);
  await expectAccessible(page);

  await save(page);
  expect(onDisk(cosmos)).toBe(WITH_NOTE);
  await expect.poll(() => tokens(page)).toBe(predicted);
  await button(page, 'Undo').click();
  await expect.poll(() => onDisk(cosmos)).toBe(MANIFEST);
});

test('the keyboard drags, and the draft survives a change of panel and a conflict', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos({ prepare });
  await open(page, cosmos);
  const before = await tokens(page);
  const handle = button(page, `Drag ${NOTE}`);
  await handle.press('Space');
  await expect.poll(() => tokens(page)).toBeGreaterThan(before);
  await handle.press('Escape');
  await expect.poll(() => tokens(page)).toBe(before);
  for (const key of ['Space', 'ArrowUp', 'Space']) await handle.press(key);
  const rows = layer(page, 'L1').getByRole('listitem');
  await expect(rows).toContainText(['now.md', NOTE, 'focus.md']);

  await page.getByRole('link', { name: 'Brain State' }).click();
  await page.getByRole('heading', { name: 'Brain State' }).waitFor();
  await page.getByRole('link', { name: 'Session Builder' }).click();
  await expect(page.getByText('Unsaved edits')).toBeVisible();
  await page.getByRole('link', { name: 'trial' }).click();
  await expect(rows).toContainText([NOTE]);

  appendFileSync(fileOf(cosmos.dir), '# from elsewhere\n');
  await button(page, 'Reapply my edits').click();
  await save(page);
  expect(onDisk(cosmos)).toBe(
    `${MANIFEST.replace('  - focus.md', `  - ${NOTE}\n  - focus.md`)}# from elsewhere\n`,
  );
});

test('a fork edits with buttons on a phone, and hidden entries stay', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos({ prepare });
  await page.setViewportSize({ width: 375, height: 800 });
  await open(page, cosmos, 'fork');
  await expect(page.locator('body')).not.toContainText(/objectifs|KERNEL\.md/);
  await expect(page.getByRole('tab', { name: 'Text' })).toHaveCount(0);
  await button(page, `Add ${NOTE} to L1`).click();
  await button(page, `Move ${NOTE}`).click();
  await page.getByRole('menuitem', { name: 'Move up' }).click();
  await button(page, 'Remove focus.md').click();
  await save(page);
  expect(onDisk(cosmos)).toBe(MANIFEST.replace('focus.md', NOTE));
});

test('a saving applies in one click, and the threshold names its source', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos({ prepare });
  writeFileSync(fileOf(cosmos.dir), WITH_NOTE);
  await open(page, cosmos);
  const apply = button(page, `Apply: Replace ${NOTE} with ${NOTE}#boot-summary`);
  await apply.waitFor();
  const before = await tokens(page);
  await apply.click();
  await expect.poll(() => tokens(page)).toBeLessThan(before - 1000);

  await expect(page.getByText('Within the 30% threshold, the default')).toBeVisible();
  await button(page, 'Edit threshold').click();
  await page.getByLabel('Warn above').fill('0.1');
  await button(page, 'Review').click();
  await button(page, 'Save').click();
  await expect(page.getByText('Over the 0.1% threshold, set for this session')).toBeVisible();

  await page.getByRole('tab', { name: 'Text' }).click();
  await expect(page.locator('.cm-content')).toContainText('session_type: trial');
});

test('a manifest is created, duplicated, renamed and deleted', async ({ page, cosmos }) => {
  async function name(id: string, verb: string) {
    await page.getByLabel('Name', { exact: true }).fill(id);
    await button(page, 'Review').click();
    await button(page, verb).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(id);
  }
  async function choose(id: string, item: string) {
    await button(page, `Actions for ${id}`).click();
    await page.getByRole('menuitem', { name: item }).click();
  }
  await page.goto(cosmos.link('/sessions'));
  await page.getByRole('link', { name: 'work', exact: true }).waitFor();
  await expectAccessible(page);
  await button(page, 'New session').click();
  await name('one', 'Create');
  await choose('one', 'Duplicate');
  await name('two', 'Duplicate');
  await choose('two', 'Rename');
  await name('three', 'Rename');
  await choose('three', 'Delete');
  await button(page, 'Delete').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Session Builder');
  const left = ['one', 'two', 'three'].filter((id) => existsSync(fileOf(cosmos.dir, id)));
  expect(left).toEqual(['one']);
});

test('a double click removes one entry, a held key steps back once, and a discard is undone', async ({
  page,
  startCosmos,
}) => {
  await open(page, await startCosmos({ prepare }));
  const bar = layer(page, 'Unsaved edits');
  await button(page, 'Remove now.md').dblclick({ delay: 60 });
  await expect(bar).toContainText('1 unsaved edit');
  await button(page, 'Remove focus.md').click();
  await button(page, `Add ${NOTE} to L1`).click();

  await button(page, 'Step back').focus();
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await expect(bar).toContainText('2 unsaved edits');

  await button(page, 'Discard').click();
  await expect(layer(page, 'L1')).toContainText('now.md');
  await button(page, 'Bring back the discarded draft').click();
  await expect(bar).toContainText('2 unsaved edits');
});

test('savings follow the draft and come into view, and the review is of the simulated tier', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos({ prepare });
  writeFileSync(fileOf(cosmos.dir), `${MANIFEST}context_target:\n  total_boot: 1%\n`);
  await open(page, cosmos);
  await page.getByLabel('Simulated tier').selectOption('full');
  await layer(page, 'Library').getByRole('combobox').selectOption('L1_full');
  await button(page, `Add ${NOTE} to L1_full`).click();
  await expect(page.getByText('Over the 1% threshold')).toBeVisible();
  const apply = button(page, `Apply: Replace ${NOTE} with ${NOTE}#boot-summary`);
  await expect(apply).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await apply.click();
  await button(page, 'Review and save').click();
  await expect(page.getByRole('list', { name: 'Effects' })).toContainText(
    'With the full tier, trial grows to',
  );
  await button(page, 'Save').click();

  await button(page, 'Remove focus.md').click();
  const toast = (await page.locator('[data-sonner-toast]').boundingBox())!;
  const bar = (await layer(page, 'Unsaved edits').boundingBox())!;
  expect(toast.y + toast.height).toBeLessThan(bar.y);
});

async function renameWithDrafts(page: Page, cosmos: Cosmos) {
  await open(page, cosmos);
  await button(page, 'Remove focus.md').click();
  await page.getByRole('tab', { name: 'Text' }).click();
  await page.locator('.cm-content').press('ControlOrMeta+End');
  await page.keyboard.type('# Mine');
  await button(page, 'Actions for trial').click();
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  await page.getByLabel('Name', { exact: true }).fill('other');
  await button(page, 'Review').click();
  await button(page, 'Rename').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('other');
}

test('both drafts follow a session to its new name', async ({ page, startCosmos }) => {
  const cosmos = await startCosmos({ prepare });
  await renameWithDrafts(page, cosmos);

  await page.getByRole('tab', { name: 'Layers (unsaved)' }).click();
  await expect(layer(page, 'Unsaved edits')).toContainText('Remove focus.md');
  await page.getByRole('tab', { name: 'Text (unsaved)' }).click();
  await button(page, 'Merge both').click();
  await button(page, 'Review and save').click();
  await button(page, 'Save').click();
  await expect(page.getByText('Saved.')).toBeVisible();
  expect(readFileSync(fileOf(cosmos.dir, 'other'), 'utf8')).toBe(
    `${MANIFEST.replace('trial', 'other')}# Mine`,
  );
});

test('drafts come back when a rename is undone, and outlast their manifest', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos({ prepare });
  await renameWithDrafts(page, cosmos);
  await button(page, 'Undo').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('trial');
  await expect(page.locator('.cm-content')).toContainText('# Mine');
  await page.getByRole('tab', { name: 'Layers (unsaved)' }).click();
  await expect(layer(page, 'Unsaved edits')).toContainText('Remove focus.md');

  rmSync(fileOf(cosmos.dir));
  await expect(page.getByText('The manifest of trial is gone')).toBeVisible();
  await page.getByRole('link', { name: 'All sessions' }).click();
  await page.getByRole('link', { name: 'Open the draft' }).click();
  await expect(page.getByText('Remove focus.md')).toBeVisible();
  await expect(page.locator('.cm-content')).toContainText('# Mine');
  await expectAccessible(page);
  await button(page, 'Review and save').click();
  await button(page, 'Save').click();
  await expect(page.getByRole('tab', { name: 'Layers (unsaved)' })).toBeVisible();
  expect(onDisk(cosmos)).toBe(`${MANIFEST}# Mine`);
});

test('the savings leave a manifest in view on a laptop', async ({ page, cosmos }) => {
  const file = `${cosmos.dir}/contexts/session-work.yml`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(/^context_target:/m, '$& "0.3%"'));
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto(cosmos.link('/sessions?session=work'));
  const savings = page.getByRole('region', { name: /^Savings/ });
  await expect(savings).toBeInViewport();
  const seventh = page.getByText('agents/coach.md#boot-summary', { exact: true });
  await expect(seventh).toBeInViewport({ ratio: 1 });
  const [row, dock] = [await seventh.boundingBox(), await savings.boundingBox()];
  expect(row!.x + row!.width).toBeLessThan(dock!.x);
});
