import { renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, openPanel, test, type Cosmos } from './fixtures';
import { button, region } from './locators';
import { act, claim, send } from './worker';

const bell = (page: Page) => page.getByRole('button', { name: /^Notifications/ });

const withRepair = {
  prepare: (dir: string) =>
    writeFileSync(
      path.join(dir, 'workflows', 'repair.yml'),
      'name: repair\nchain:\n  - step: 1\n    story_angle: Mend the form\n    agents: [debug]\n',
    ),
};

async function startRepair(page: Page, cosmos: Cosmos) {
  await page.goto(cosmos.link('/ambient?workflow=repair'));
  await region(page, 'repair').getByRole('button', { name: 'Run', exact: true }).click();
}

async function escalate(worker: Client) {
  await send(worker, await claim(worker, 'debug'), 'ESCALATE', { options: ['Patch', 'Rewrite'] });
}

async function readOnlyLink(cosmos: Cosmos, role: string, page: string) {
  const { stdout } = await cosmos.cli(
    'link',
    'create',
    'screen',
    '--role',
    role,
    '--read-only',
    '--json',
  );
  const link = new URL((JSON.parse(stdout) as { link: string }).link);
  link.pathname = page;
  return link.href;
}

/** Stands in for the desktop and the screen, and counts the frames that a page asks for. */
function watchBrowser() {
  const seen = { desktop: [] as string[], wakeLocks: 0, frames: 0 };
  const request = window.requestAnimationFrame.bind(window);
  Object.assign(window, {
    seen,
    nextFrame: () => new Promise(request),
    requestAnimationFrame(callback: FrameRequestCallback) {
      seen.frames += 1;
      return request(callback);
    },
    Notification: class {
      static permission = 'granted';
      static requestPermission = async () => 'granted';
      constructor(_title: string, { body }: { body: string }) {
        seen.desktop.push(body);
      }
    },
  });
  navigator.wakeLock.request = async () => {
    seen.wakeLocks += 1;
    return { release: async () => {} } as WakeLockSentinel;
  };
}

test('an escalation reaches the wall, the panel, the title and the desktop', async ({
  page,
  context,
  startCosmos,
}) => {
  const cosmos = await startCosmos(withRepair);
  await context.addInitScript(watchBrowser);
  await startRepair(page, cosmos);
  await page.getByRole('link', { name: 'Brain State' }).click();
  const opening = context.waitForEvent('page');
  await page.getByRole('link', { name: 'Open the wall' }).click();
  const wall = await opening;
  await expect(region(wall, 'Running workflows')).toContainText('Mend the form');
  await expect(region(wall, 'Needs a human')).not.toContainText(/Mend the form|Loading/);
  await bell(page).click();
  await page.getByRole('switch', { name: 'Desktop notifications' }).click();
  await expect(page.getByRole('switch', { name: 'Desktop notifications' })).toBeChecked();

  await escalate(await cosmos.agent());
  await expect(region(wall, 'Needs a human')).toContainText('Mend the form');
  const question = region(page, 'Awaiting you').getByRole('link', { name: 'Mend the form' });
  await expect(question).toContainText('Unread');
  await expect(page).toHaveTitle(/^\(\d+\) Brain State · Cosmos$/);
  await expect(wall).toHaveTitle(/^\(\d+\) Wall · Cosmos$/);
  const onDesktop = async () =>
    (await Promise.all([page, wall].map((tab) => tab.evaluate<string[]>('seen.desktop')))).flat();
  await expect.poll(onDesktop).toEqual([expect.stringContaining('Mend the form')]);
  await expectAccessible(page);
  await expectAccessible(wall);
  await wall.close();

  await question.click();
  await expect(region(page, 'Awaiting a human')).toBeVisible();
  await bell(page).click();
  await expect(question).not.toContainText('Unread');
});

test('what is read stays read, and the title follows', async ({ page, cosmos }) => {
  await page.goto(cosmos.link('/state?briefing=latest'));
  await button(page, 'Brief me now').click();
  await expect(page.getByRole('article')).toBeVisible();
  await expect(page).toHaveURL(/\/today\?briefing=latest/);
  await button(page, 'Close').click();
  const worker = await cosmos.agent();
  await act(worker, {
    type: 'proposal.create',
    pattern: 'A habit',
    file: 'wiki/habit.md',
    content: 'Hi\n',
  });
  await openPanel(page, 'History');
  await expect(page).toHaveTitle(/^\([2-9]\) History · Cosmos$/);

  await bell(page).click();
  const marks = button(page, 'Mark as read');
  await marks.first().click();
  await expect(page.getByRole('dialog').getByRole('link').first()).not.toContainText('Unread');
  await button(page, 'Mark all read').click();
  await expect(page).toHaveTitle('History · Cosmos');

  await page.goto(await readOnlyLink(cosmos, 'owner', '/state'));
  await bell(page).click();
  await expect(page.getByRole('dialog')).toContainText('All read');
  await act(worker, {
    type: 'proposal.create',
    pattern: 'Another',
    file: 'wiki/other.md',
    content: 'Hi\n',
  });
  await expect(page.getByRole('dialog')).toContainText('1 unread');
  await expect(button(page, 'Mark all read')).toBeDisabled();
  await expect(marks).toHaveCount(0);
});

test('a read-only wall recovers from a restart, shows a halt, and rests', async ({
  page,
  cosmos,
}) => {
  await page.addInitScript(watchBrowser);
  await page.goto(await readOnlyLink(cosmos, 'fork', '/wall'));
  await expect(page.locator('[data-agent="core"]')).toContainText('CORTEX core');

  await cosmos.stop();
  await expect(page.getByRole('alert', { name: 'Stale' })).toContainText('as of');
  await cosmos.restart();
  await act(await cosmos.agent(), {
    type: 'claim.open',
    id: 'sess-later',
    kind: 'work',
    scope: 'wiki/later.md',
  });
  await expect(region(page, 'Active claims')).toContainText('wiki/later.md');
  await expect(page.getByRole('alert', { name: 'Stale' })).toBeHidden();

  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  expect(await page.evaluate('seen.wakeLocks')).toBe(2);
  const framesAsked = `(async () => {
    const before = seen.frames;
    for (let frame = 0; frame < 60; frame++) await nextFrame();
    return seen.frames - before;
  })()`;
  await expect.poll(() => page.evaluate(framesAsked)).toBe(0);

  renameSync(
    path.join(cosmos.dir, 'brain-constitution.md'),
    path.join(cosmos.dir, '..', 'away.md'),
  );
  await expect(page.getByRole('alert', { name: 'Halted' })).toBeVisible();
});

/** The boxes that leave their section or the screen, and the text too small for the distance. */
function layoutFaults() {
  const outside = (inner: DOMRect, outer: DOMRect) =>
    inner.bottom > outer.bottom + 1 || inner.right > outer.right + 1;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const faulty = [...document.querySelectorAll('section, li, li p, time')].filter((element) => {
    const frame = element.parentElement?.closest('li, section')?.getBoundingClientRect() ?? screen;
    const fontSize = parseFloat(getComputedStyle(element).fontSize);
    return (
      outside(element.getBoundingClientRect(), frame) ||
      fontSize < Math.min(innerWidth, innerHeight) / 54
    );
  });
  const { scrollWidth, scrollHeight } = document.documentElement;
  const scrolls = scrollWidth > innerWidth || scrollHeight > innerHeight;
  return [...faulty.map(({ textContent }) => textContent), ...(scrolls ? ['scrolls'] : [])];
}

test('a crowded wall fits 1080p, 4K and portrait', async ({ page, startCosmos }) => {
  const cosmos = await startCosmos(withRepair);
  const worker = await cosmos.agent();
  await startRepair(page, cosmos);
  await escalate(worker);
  for (let index = 0; index < 12; index++) {
    const scope = `wiki/${'a-long-name-'.repeat(9)}${index}.md`;
    await act(worker, { type: 'claim.open', id: `sess-${index}`, kind: 'work', scope });
  }
  await page.goto(cosmos.link('/wall'));

  for (const [width, height] of [
    [1920, 1080],
    [3840, 2160],
    [1080, 1920],
  ] as const) {
    await page.setViewportSize({ width, height });
    await expect(region(page, 'Needs a human')).toContainText('Mend the form');
    await expect(region(page, 'Running workflows')).toContainText('Mend the form');
    await expect(region(page, 'Active claims')).toContainText(/\+\d+ more.*a-long-name/);
    await expect.poll(() => page.evaluate(layoutFaults)).toEqual([]);
  }
});

test.describe(() => {
  test.use({ timezoneId: 'Asia/Tokyo' });

  test('a briefing is made and scheduled, and locked at a low tier', async ({ page, cosmos }) => {
    await page.goto(cosmos.link('/state'));
    await bell(page).click();
    await page.getByRole('link', { name: 'Briefing' }).click();
    await button(page, 'Brief me now').click();
    await page.getByText('Decisions, focus and health').click();
    await expect(page.getByRole('article')).toContainText('Awaiting a decision');
    await page.getByText('Every day, and on your phone').click();
    await expect(page.getByRole('list', { name: 'Services' })).toContainText(
      'Turn it on in Settings',
    );

    const zone = page.getByRole('combobox', { name: 'Time zone' });
    await expect(zone).toHaveValue('Asia/Tokyo');
    await page.getByRole('switch', { name: 'Brief me every day' }).click();
    await expect(page.getByRole('form', { name: 'Schedule' })).toContainText('The next one is due');
    await page.getByLabel('Time', { exact: true }).fill('06:45');
    await zone.selectOption('Europe/Paris');
    await button(page, 'Save').click();
    await expect(page.getByRole('switch', { name: 'Brief me every day' })).toBeEnabled();
    await page.reload();
    await page.getByText('Every day, and on your phone').click();
    await expect(page.getByLabel('Time', { exact: true })).toHaveValue('06:45');
    await expect(zone).toHaveValue('Europe/Paris');
    await expectAccessible(page);

    await page.goto(cosmos.link('/state?as=fork&tier=free&briefing=latest'));
    await expect(region(page, 'Briefing')).toContainText(/locked.*pro/);
    await expect(button(page, 'Brief me now')).toHaveCount(0);
  });
});
