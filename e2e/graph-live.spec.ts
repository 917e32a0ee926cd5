import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { countDraws } from '@/bench/browser/count-draws';
import { makeScratch } from '@/test/cli';
import { transcriptOf } from '@/test/transcript';
import { expect, expectAccessible, test, type Cosmos, type CosmosOptions } from './fixtures';

test.use({ viewport: { width: 1440, height: 900 } });

const DAY = 86_400_000;
const AGENTS = ['zz-baker', 'zz-miller', 'zz-idler'];
const label = (page: Page, id: string) => page.locator(`[data-agent="${id}"]`);

let scratch: ReturnType<typeof makeScratch>;
test.beforeEach(() => void (scratch = makeScratch()));
test.afterEach(() => scratch.remove());

async function following(startCosmos: (options: CosmosOptions) => Promise<Cosmos>) {
  const folder = path.join(scratch.dir, 'projects');
  mkdirSync(path.join(folder, '-work-shop'), { recursive: true });
  const cosmos = await startCosmos({
    flags: ['--transcripts', folder],
    prepare(dir) {
      for (const id of AGENTS)
        writeFileSync(path.join(dir, `agents/${id}.md`), '---\nbrain:\n  scope: project\n---\n');
      writeFileSync(
        path.join(dir, 'contexts/session-bake.yml'),
        'L0:\n  - KERNEL.md\nL1:\n  - agents/zz-baker.md\n  - agents/zz-idler.md\n',
      );
    },
  });
  function session(id: string, ago = 60_000) {
    const t = transcriptOf(id, { start: Date.now() - ago });
    const append = (text: string) =>
      appendFileSync(path.join(folder, '-work-shop', `${id}.jsonl`), text);
    append(t.prompt('brain boot mode bake/quiche Make the pastry'));
    const load = (agent: string) =>
      append(
        t.tool('Read', { file_path: path.join(cosmos.dir, `agents/${agent}.md`) }, 'x'.repeat(900)),
      );
    return { load, end: () => append(t.says('Done.') + t.leaves()) };
  }
  function pastSession(id: string, ago: number, agents: string[]) {
    const { load, end } = session(id, ago);
    agents.forEach(load);
    end();
  }
  return { cosmos, session, pastSession };
}

test('an agent lights up with the mark of the session that loads it, and the graph then rests', async ({
  page,
  startCosmos,
}) => {
  const { cosmos, session } = await following(startCosmos);
  const frames = await countDraws(page);
  await page.goto(cosmos.link('/'));
  await expect(label(page, 'zz-baker')).toHaveText('zz-baker');

  const { load, end } = session('s1');
  load('zz-baker');
  await expect(label(page, 'zz-baker')).toHaveText(/working\s*Q$/);
  await label(page, 'zz-baker').click();
  await expect(
    page.getByRole('list', { name: 'Loaded by' }).getByRole('link', { name: /Make the pastry/ }),
  ).toHaveAttribute('href', /^\/live\/?\?session=s1$/);
  await expectAccessible(page);

  async function framesWhileIdle() {
    const before = (await frames()).length;
    await page.evaluate(async () => {
      for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
    });
    return (await frames()).length - before;
  }
  await expect.poll(framesWhileIdle).toBe(0);
  expect(Math.max(...(await frames()))).toBeLessThanOrEqual(10);

  await page.goto(cosmos.link('/wall'));
  await expect(label(page, 'zz-baker')).toBeVisible();
  await expect(label(page, 'zz-idler')).toHaveCount(0);
  end();
  await expect(label(page, 'zz-baker')).toHaveCount(0);
});

test('colouring by use shows the agents that nobody loads, to the owner alone', async ({
  page,
  startCosmos,
}) => {
  const { cosmos, pastSession } = await following(startCosmos);
  pastSession('recent', DAY, ['zz-baker']);
  pastSession('older', 10 * DAY, ['zz-baker', 'zz-miller']);
  await page.goto(cosmos.link('/'));
  await page.getByRole('radio', { name: 'Use, 30 days' }).check();
  await expect(label(page, 'zz-baker')).toHaveText('zz-baker ×2');
  await page.getByRole('radio', { name: 'Use, 7 days' }).check();
  await expect(label(page, 'zz-baker')).toHaveText('zz-baker ×1');

  await page.getByRole('button', { name: /List the \d+ not loaded/ }).click();
  await expect(page.getByRole('row', { name: /zz-miller/ })).toContainText('No session');
  await expect(page.getByRole('row', { name: /zz-baker/ })).toContainText('1 session');

  await page.goto(cosmos.link('/?use=7', 'fork'));
  await expect(label(page, 'core')).toBeVisible();
  await expect(page.getByRole('radiogroup', { name: 'Colour by' })).toHaveCount(0);
});

test('a past session is replayed with a scrubber', async ({ page, startCosmos }) => {
  const { cosmos, pastSession } = await following(startCosmos);
  pastSession('past', DAY, ['zz-miller', 'zz-baker']);
  await page.goto(cosmos.link('/?replay=past'));
  const labels = page.locator('[data-agent]');
  await expect(labels).toHaveCount(2);
  await expectAccessible(page);

  const scrubber = page.getByRole('slider');
  await scrubber.press('ArrowLeft');
  await expect(labels).toHaveText([/^zz-miller/]);
  await expect(scrubber).toHaveAttribute('aria-valuetext', /loads zz-miller/);
  await page.getByRole('button', { name: 'Play' }).click();
  await expect(labels).toHaveCount(2);

  await page.getByRole('button', { name: 'Back to live' }).click();
  await expect(label(page, 'zz-idler')).toBeVisible();
  await page.goto(cosmos.link('/?replay=unknown'));
  await expect(page.getByText('This session cannot be replayed')).toBeVisible();
});

test('a measured finding becomes a draft edit in one click', async ({ page, startCosmos }) => {
  const { cosmos, pastSession } = await following(startCosmos);
  for (const id of ['a', 'b', 'c']) pastSession(id, DAY, ['zz-baker', 'zz-miller']);
  await page.goto(cosmos.link('/sessions?session=bake'));
  const measured = page.getByRole('region', { name: 'As measured' });
  await expect(measured).toContainText('This rests on 3 sessions');
  await expect(measured).toContainText('Before the last edit600 tokens');
  await expectAccessible(page);

  await measured.getByRole('button', { name: 'Add agents/zz-miller.md to L1' }).click();
  await measured.getByRole('button', { name: 'Remove agents/zz-idler.md from L1' }).click();
  await expect(measured.getByText('In the draft')).toHaveCount(2);
  await page.getByRole('button', { name: /save/i }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  const listed = measured.getByRole('list', { name: 'Listed', exact: true });
  await expect(listed.getByRole('listitem')).toHaveText([
    /CORTEX core/,
    /zz-baker.*3 of 3/,
    /zz-miller.*3 of 3/,
  ]);
});
