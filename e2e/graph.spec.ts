import { renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { countDraws } from '@/bench/browser/count-draws';
import { overlaps } from '@/components/graph/layout/label-placement';
import { expect, expectAccessible, test } from './fixtures';

test.use({ viewport: { width: 1440, height: 900 } });

const label = (page: Page, id: string) => page.locator(`[data-agent="${id}"]`);
const card = (page: Page) => page.getByRole('complementary', { name: 'Agent card' });

const agentFile = (body: string, scope = 'project') =>
  `---\ndescription: Use when: a résumé needs work\nbrain:\n  scope: ${scope}\n  ipc:\n    sends_to: [human]\n---\n\n${body}\n`;

async function expectLegibleLabels(page: Page, least: number) {
  await expect.poll(() => page.locator('[data-agent]').count()).toBeGreaterThanOrEqual(least);
  const labels = await page.locator('[data-agent], [data-region]').evaluateAll((elements) =>
    elements.map((element) => ({
      box: element.getBoundingClientRect().toJSON(),
      legible:
        parseFloat(getComputedStyle(element).fontSize) >= 12 &&
        element.scrollWidth <= element.clientWidth,
      text: element.textContent,
    })),
  );
  const faulty = labels.filter(
    ({ box, legible }, index) =>
      !legible || labels.slice(0, index).some((other) => overlaps(box, other.box)),
  );
  expect(faulty).toEqual([]);
}

const passFrames = (page: Page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
  });

test('a real brain opens with at least 60 labels, none overlapping', async ({
  page,
  startCosmos,
}) => {
  await page.goto((await startCosmos({ brain: 'real' })).link('/'));
  await expectLegibleLabels(page, 60);
});

test('the camera flies to an agent, at once under reduced motion, and Back steps through the cards', async ({
  page,
  cosmos,
}) => {
  await page.goto(cosmos.link('/'));
  await expectLegibleLabels(page, 24);
  const ids = await page
    .locator('[data-agent]')
    .evaluateAll((labels) => labels.map((each) => each.getAttribute('data-agent') ?? ''));
  const [first = '', second = ''] = ids.slice(-2);
  const title = card(page).getByRole('heading', { level: 2 }).first();

  await label(page, first).click();
  await expect(title).toHaveText(first);
  await page.getByRole('button', { name: 'Reset view' }).click();
  await label(page, second).click();
  await expect(title).toHaveText(second);
  await page.goBack();
  await expect(title).toHaveText(first);

  /** How many places the label of the open agent takes on its way back to the whole view. */
  async function placesOnReset() {
    await passFrames(page);
    const places = await label(page, first).evaluateHandle((element) => {
      const seen = new Set([element.style.transform]);
      new MutationObserver(() => seen.add(element.style.transform)).observe(element, {
        attributes: true,
      });
      return seen;
    });
    await page.getByRole('button', { name: 'Reset view' }).click();
    await passFrames(page);
    return places.evaluate(({ size }) => size);
  }
  expect(await placesOnReset()).toBeGreaterThan(2);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.reload();
  await expect(title).toHaveText(first);
  await expect(label(page, first)).toBeVisible();
  expect(await placesOnReset()).toBe(2);

  await page.goBack();
  await expect(card(page)).toHaveCount(0);
});

test('an agent file that is added, edited, renamed and deleted shows with no reload', async ({
  page,
  cosmos,
}) => {
  const file = (id: string) => path.join(cosmos.dir, 'agents', `${id}.md`);
  await page.goto(cosmos.link('/'));
  await expectLegibleLabels(page, 24);

  writeFileSync(file('newcomer'), agentFile('# First draft'));
  await label(page, 'newcomer').click();
  await expect(page).toHaveURL(/agent=newcomer/);
  await expect(card(page).getByRole('heading', { name: 'First draft' })).toBeVisible();
  await expect(card(page).getByText('Project', { exact: true })).toBeVisible();

  writeFileSync(file('newcomer'), agentFile('# Second draft'));
  await expect(card(page).getByRole('heading', { name: 'Second draft' })).toBeVisible();
  await card(page).getByRole('tab', { name: 'Context' }).click();
  await expect(card(page)).toContainText(/About \d+ tokens/);
  await card(page).getByRole('tab', { name: 'Gate' }).click();
  await expect(card(page)).toContainText('Sends tohuman');
  await card(page).getByRole('tab', { name: 'Routes' }).click();
  await expect(card(page).getByRole('button', { name: 'human', exact: true })).toBeVisible();
  await expectAccessible(page);

  renameSync(file('newcomer'), file('veteran'));
  await expect(label(page, 'veteran')).toBeVisible();
  await expect(label(page, 'newcomer')).toHaveCount(0);
  await expect(card(page)).toContainText('Could not load this agent');

  rmSync(file('veteran'));
  await expect(label(page, 'veteran')).toHaveCount(0);
});

test('search, filters and the table live in the URL', async ({ page, startCosmos }) => {
  const cosmos = await startCosmos({
    prepare(dir) {
      writeFileSync(path.join(dir, 'agents/zz-editor.md'), agentFile('Edits.'));
      writeFileSync(path.join(dir, 'agents/zz-mentor.md'), agentFile('Mentors.', 'personal'));
    },
  });
  await page.goto(cosmos.link('/'));
  await page.getByRole('searchbox', { name: 'Search agents' }).pressSequentially('zz RESUME');
  await expect(page.locator('[data-agent]')).toHaveCount(2);
  await page.getByRole('button', { name: 'Personal' }).click();
  await expect(page.locator('[data-agent]')).toHaveText(['zz-mentor']);

  await page.getByRole('radio', { name: 'Table' }).click();
  await page.reload();
  const names = page.getByRole('rowheader');
  await expect(names).toHaveText(['zz-mentor']);
  // No tier locks anything for the owner, so the filter comes only with a link that uses it.
  const tierFilter = page.getByRole('combobox', { name: 'Filter by tier' });
  await expect(tierFilter).toHaveCount(0);
  await page.goto(`${page.url()}&unlocked=free`);
  await expect(tierFilter).toHaveValue('free');
  await page.getByRole('button', { name: 'Show all agents' }).click();
  await page.getByRole('button', { name: 'Agent', exact: true }).click();
  await expect(names.first()).toHaveText('zz-mentor');
  await expectAccessible(page);

  await names.first().getByRole('button').press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(card(page)).toContainText('Edits.');
  await page.keyboard.press('Escape');
  await expect(card(page)).toHaveCount(0);
  await expect(page.getByRole('button', { name: 'zz-editor' })).toBeFocused();
});

test('a fork sees the core as a box, in few draw calls and none while idle', async ({
  page,
  cosmos,
}) => {
  const frames = await countDraws(page);
  await page.goto(cosmos.link('/', 'fork'));
  await expect(label(page, 'core')).toHaveText(/^CORTEX core v\d/);
  await expect(page.locator('[data-region]')).toHaveText([/^PROJECT/]);

  const place = () => label(page, 'core').getAttribute('style');
  await passFrames(page);
  const home = await place();
  await page.getByRole('application').press('ArrowLeft');
  await expect.poll(place).not.toBe(home);
  await page.getByRole('button', { name: 'Reset view' }).click();
  await expect.poll(place).toBe(home);

  await label(page, 'core').click();
  await expect(card(page).getByRole('listitem').first()).toBeVisible();
  await expect(card(page).getByRole('tab')).toHaveText(['Agents', 'Routes']);

  const framesWhileIdle = async () => {
    const before = (await frames()).length;
    await passFrames(page);
    return (await frames()).length - before;
  };
  await expect.poll(framesWhileIdle).toBe(0);
  const most = Math.max(...(await frames()));
  expect(most).toBeGreaterThan(0);
  expect(most).toBeLessThanOrEqual(10);
});

test('without WebGL, a large brain is a table that renders only the rows in view', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos({
    prepare(dir) {
      for (let index = 0; index < 300; index++)
        writeFileSync(path.join(dir, `agents/zz-${index}.md`), agentFile(''));
    },
  });
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(cosmos.link('/'));
  await expect(page.getByText('This browser has no WebGL')).toBeVisible();
  await page.getByRole('rowheader').first().hover();
  expect(await page.getByRole('row').count()).toBeLessThan(100);
  await page.mouse.wheel(0, 20_000);
  await expect(page.getByRole('rowheader', { name: 'zz-299' })).toBeInViewport();
});
