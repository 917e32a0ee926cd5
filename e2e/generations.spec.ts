import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { layouts, layOutThirdBrain, thirdBrain, type Layout } from '@/test/third-layout';
import { expect, expectAccessible, openPanel, test } from './fixtures';
import { button, region } from './locators';
import { claim, send } from './worker';

const COMPLEMENT = 'instance/contexts/session-work.complement.yml';
const WORKFLOW = `name: repair
chain:
  - { step: 1, story_angle: Mend the oven, agents: [debug] }
`;
const SEEN = {
  owner: ['baker', 'debug', 'fossil', 'games/go', 'human', 'orchestrator', 'review'],
  fork: ['baker', 'CORTEX core', 'debug', 'fossil', 'human', 'review'],
};

const cardOf = (page: Page) => page.getByRole('complementary', { name: 'Agent card' });
const expectNoTiers = (page: Page) =>
  expect(page.locator('body')).not.toContainText(/\btiers?\b/i, { useInnerText: true });

function third(layout: Layout, files: Record<string, string> = {}) {
  return {
    brain: 'none' as const,
    prepare(dir: string) {
      const at = (file: string) => path.join(dir, file);
      function put(file: string, text: string) {
        mkdirSync(path.dirname(at(file)), { recursive: true });
        writeFileSync(at(file), text);
      }
      layOutThirdBrain({ at, put }, layout, { 'workflows/repair.yml': WORKFLOW, ...files });
    },
  };
}

/** Whoever serves a brain that says this gets the fork view of it. */
const asFork = {
  'brain-compose.yml': thirdBrain['brain-compose.yml'].replace(
    'kerneluser: true',
    'kerneluser: false',
  ),
};

for (const layout of layouts) {
  for (const view of ['owner', 'fork'] as const) {
    test(`a ${layout} shows its agents, boots, takes an edit and runs a workflow, in the ${view} view`, async ({
      page,
      startCosmos,
    }) => {
      const cosmos = await startCosmos(third(layout, view === 'fork' ? asFork : {}));
      const read = (file: string) => readFileSync(path.join(cosmos.dir, file), 'utf8');
      await page.goto(cosmos.link('/?mode=table'));
      await expect(page.getByRole('rowheader')).toHaveText(SEEN[view]);
      await expect(page.getByText('brain vue --construire')).toHaveCount(
        layout === 'clone' ? 1 : 0,
      );
      await expectNoTiers(page);

      await openPanel(page, 'Session Builder');
      await page.getByRole('link', { name: 'work', exact: true }).click();
      await expect(region(page, 'L1').getByRole('img', { name: 'Fixed' })).toHaveCount(2);
      await button(page, 'Add learning/bread.md to L1').click();
      await button(page, 'Review and save').click();
      await button(page, 'Save').click();
      await button(page, 'Undo').waitFor();
      expect(read(COMPLEMENT)).toBe(`${thirdBrain[COMPLEMENT]}  - learning/bread.md\n`);
      expect(read('contexts/session-work.yml')).toBe(thirdBrain['contexts/session-work.yml']);

      await openPanel(page, 'Health');
      await page.getByLabel('Session', { exact: true }).selectOption('work');
      const boot = page.getByRole('list', { name: 'Loaded, in order' });
      await expect(boot).toContainText(
        /agents\/debug\.md.*instance\/habits\.md.*learning\/bread\.md/,
      );
      await expect(page.getByRole('main')).not.toContainText(/Missing|now\.md|manifest\.yml/);

      await openPanel(page, 'Ambient Board');
      await button(region(page, 'repair'), 'Run').click();
      const worker = await cosmos.agent();
      await send(worker, await claim(worker, 'debug'), 'RETURN', { result: { mended: true } });
      await expect(region(page, 'repair')).toContainText('Returned a result');
    });
  }
}

test('the owner sees where an agent comes from, its standing, and the postures', async ({
  page,
  startCosmos,
}) => {
  const dig = WORKFLOW.replace('repair', 'dig').replace('debug', 'fossil');
  const cosmos = await startCosmos(third('fork', { 'workflows/dig.yml': dig }));
  await page.goto(cosmos.link('/?mode=table&agent=debug'));
  await expect(cardOf(page)).toContainText('Shipped');
  await expect(region(page, 'Complement')).toContainText('Explain slowly');
  await expect(region(page, 'Complement')).not.toContainText('Shipped words');
  await expect(page.getByRole('row', { name: /^baker/ })).toContainText('Draft');
  await expectAccessible(page);
  await button(page, 'review').click();
  await expect(cardOf(page)).toContainText('Replaced');

  await page.keyboard.press('Control+k');
  await page.getByRole('combobox').fill('fossil');
  await expect(page.getByRole('option').first()).toContainText('Retired');
  await page.getByRole('combobox').fill('games/go');
  await page.getByRole('option', { name: /^games\/go/ }).click();
  await expect(page).toHaveURL(/agent=games%2Fgo/);
  await expect(cardOf(page)).toContainText('Owner’s own');

  await openPanel(page, 'Ambient Board');
  await expect(region(page, 'dig')).toContainText('Retired');
  await expect(region(page, 'repair')).not.toContainText('Retired');
  await openPanel(page, 'Feature Gates');
  await expect(region(page, 'master')).toContainText('This machine');
  await expect(region(page, 'replica-nomad')).toContainText('explore');
  await expectNoTiers(page);
  await openPanel(page, 'Brain State');
  await expect(region(page, 'Focus')).toContainText('Open the shop');
  await expect(region(page, 'Now')).toBeHidden();

  await openPanel(page, 'Session Builder');
  await expect(region(page, 'Manifests')).toContainText('explore');
  await expect(page.getByRole('button', { name: /New session|Actions for/ })).toHaveCount(0);
  await expectNoTiers(page);
  await page.getByRole('link', { name: 'work', exact: true }).click();
  await button(page, 'Drag learning/bread.md').focus();
  for (const key of ['Space', 'ArrowUp', 'ArrowUp', 'ArrowUp', 'Space'])
    await page.keyboard.press(key);
  await expect(region(page, 'L1').getByRole('listitem')).toHaveText([
    /LATEST/,
    /debug/,
    /bread/,
    /habits/,
  ]);
  await expect(region(page, 'L1').getByRole('button', { name: /^Remove/ })).toHaveCount(2);
  await expectAccessible(page);
});

test('a fork link runs a workflow, and is offered nothing of the owner’s', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos(third('package'));
  await page.goto(cosmos.link('/?mode=table&agent=debug', 'fork'));
  await expect(page.getByRole('rowheader')).toHaveText(SEEN.fork);
  await expect(cardOf(page)).toContainText('Shipped words');
  await expect(cardOf(page)).not.toContainText(/Explain slowly|Soul/);
  await openPanel(page, 'Session Builder');
  await page.getByRole('link', { name: 'work', exact: true }).click();
  await expect(page.getByRole('main')).toContainText('Only the brain’s owner can add');
  await expect(page.getByRole('main')).not.toContainText(/habits|Library/);
  await openPanel(page, 'Ambient Board');
  await button(region(page, 'repair'), 'Run').click();
  const worker = await cosmos.agent();
  await send(worker, await claim(worker, 'debug'), 'RETURN', { result: { mended: true } });
  await expect(region(page, 'repair')).toContainText('Returned a result');
});

test('the owner finds BYAN’s souls, and starts one', async ({ page, startCosmos }) => {
  const cosmos = await startCosmos(
    third('fork', {
      '_byan/agent/sage/sage-soul.md': '## Noyau Immuable\n\nListen first.\n',
      '_byan/agent/sage/sage-soul-memory.md': '## Entree 2026-01-05\n\nA quiet day.\n',
    }),
  );
  await page.goto(cosmos.link('/?mode=table'));
  await button(page, 'Souls 1').click();
  await page.getByRole('button', { name: /^sage/ }).click();
  await expect(cardOf(page)).toContainText(/Listen first.*A quiet day/);

  await button(page, 'games/go').click();
  await page.getByLabel('Immutable core').fill('Play fair.');
  await button(page, 'Review').click();
  await button(page, 'Start the soul').click();
  await expect(button(page, 'Souls 2')).toBeVisible();
  await expect(cardOf(page)).toContainText('Play fair.');
  expect(existsSync(path.join(cosmos.dir, 'agent-memory/games/go/soul.md'))).toBe(true);
});
