import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, test as base, type Cosmos } from './fixtures';

const NOTE = 'wiki/steps.md';
const STEPS = Array.from({ length: 20 }, (_, index) => `Step ${index}\n`).join('');
const FIXED = STEPS.replace('Step 1\n', 'Step one\n');

const test = base.extend({
  async cosmos({ startCosmos }, provide) {
    const prepare = (dir: string) => {
      rmSync(path.join(dir, 'proposals'), { recursive: true });
      mkdirSync(path.join(dir, 'proposals'));
      writeFileSync(path.join(dir, NOTE), STEPS);
    };
    await provide(await startCosmos({ prepare }));
  },
});

const read = ({ dir }: Cosmos, file: string) => readFileSync(path.join(dir, file), 'utf8');
const detail = (page: Page) => page.getByRole('region', { name: 'Proposal', exact: true });
const button = (page: Page, name: string) =>
  detail(page).getByRole('button', { name, exact: true });
const rows = (page: Page) => page.getByRole('list', { name: 'Proposals' }).getByRole('button');

async function propose(cosmos: Cosmos, action: Record<string, unknown>) {
  const agent = await cosmos.agent();
  const reply = await agent.callTool({ name: 'brain_write', arguments: { action } });
  expect(reply.structuredContent).toMatchObject({ ok: true });
  const { proposal } = reply.structuredContent as { proposal: string };
  return cosmos.link(`/proposals?proposal=${proposal}`);
}

const proposeEdit = (cosmos: Cosmos, pattern = 'A step is misread', content = FIXED, file = NOTE) =>
  propose(cosmos, { type: 'proposal.create', pattern, file, content });

function writeProse({ dir }: Cosmos, id: string) {
  const text = `proposal:\n  id: ${id}\n  pattern: Handoffs are late\n  proposes:\n    change: Write them first\n`;
  writeFileSync(path.join(dir, `proposals/${id}.yml`), text);
}

test('approving from two tabs writes once', async ({ page, context, cosmos }) => {
  const link = await proposeEdit(cosmos);
  const tabs = [page, await context.newPage()];
  let release = () => {};
  const bothSent = new Promise<void>((resolve) => (release = resolve));
  let sent = 0;
  await context.route('**/api/write*', async (route) => {
    if (++sent === tabs.length) release();
    await bothSent;
    await route.continue();
  });
  for (const tab of tabs) {
    await tab.goto(link);
    await button(tab, 'Approve').click();
  }
  for (const tab of tabs) await expect(detail(tab)).toContainText('applied as proposed');
  const refusals = () => Promise.all(tabs.map((tab) => tab.getByText('approved already').count()));
  await expect.poll(async () => (await refusals()).sort()).toEqual([0, 1]);
  expect(read(cosmos, NOTE)).toBe(FIXED);
  expect(read(cosmos, 'progression/bact/owner.yml').match(/A step is misread/g)).toHaveLength(1);
});

test('the inbox is triaged by keyboard, and a rejection needs a reason', async ({
  page,
  cosmos,
}) => {
  await proposeEdit(cosmos);
  await proposeEdit(cosmos, 'A list is missing', 'A list\n', 'wiki/list.md');
  await page.goto(cosmos.link('/proposals'));
  await expect(button(page, 'Approve')).toBeEnabled();
  await expectAccessible(page);
  await page.keyboard.press('j');
  await expect(rows(page).last()).toHaveAttribute('aria-current', 'true');
  await page.keyboard.press('k');
  await expect(rows(page).first()).toHaveAttribute('aria-current', 'true');

  await rows(page).filter({ hasText: 'misread' }).press('Enter');
  await expect(detail(page)).toContainText('Step one');
  await page.keyboard.press('r');
  await expect(button(page, 'Reject')).toBeDisabled();
  await page.keyboard.type('major remark\n');
  await expect(detail(page)).toContainText('A list is missing');
  await expect(button(page, 'Approve')).toBeEnabled();
  await page.keyboard.press('a');
  await expect(page.getByText('Nothing to decide')).toBeVisible();
  expect([read(cosmos, NOTE), read(cosmos, 'wiki/list.md')]).toEqual([STEPS, 'A list\n']);

  await page.getByRole('radio', { name: 'Decided 2' }).click();
  await page.getByLabel('Filter by status').selectOption('rejected');
  await page.reload();
  await expect(rows(page)).toHaveText([/major remark/]);
});

test('a stale proposal is rebased, then approved', async ({ page, cosmos }) => {
  await page.goto(await proposeEdit(cosmos));
  await expect(button(page, 'Approve')).toBeEnabled();
  appendFileSync(path.join(cosmos.dir, NOTE), 'Last step\n');
  await expect(button(page, 'Approve')).toBeHidden();
  await button(page, 'Rebase').click();
  await button(page, 'Approve').click();
  await expect(detail(page)).toContainText('applied as proposed');
  expect(read(cosmos, NOTE)).toBe(`${FIXED}Last step\n`);
});

test('a modification survives a reload and a change to its file', async ({ page, cosmos }) => {
  await page.goto(await proposeEdit(cosmos));
  await button(page, 'Modify').click();
  await expect(button(page, 'Approve')).toBeEnabled();
  await expect(page.getByLabel(`Text of ${NOTE}`)).toBeFocused();
  await page.keyboard.type('ar');
  await expect(page.getByLabel('Reason')).toBeHidden();
  await page.getByLabel(`Text of ${NOTE}`).fill(`Mine\n${FIXED}`);
  await expect(page.locator('[data-line=added]').first()).toContainText('Mine');
  await page.reload();
  appendFileSync(path.join(cosmos.dir, NOTE), 'Last step\n');
  await expect(detail(page)).toContainText('changed while you were editing');
  await expect(button(page, 'Approve')).toBeDisabled();
  await button(page, 'Merge both').click();
  await button(page, 'I have read it').click();
  await button(page, 'Approve').click();
  await expect(detail(page)).toContainText('A modified edit was applied');
  expect(read(cosmos, NOTE)).toBe(`Mine\n${FIXED}Last step\n`);
});

test('prose is accepted as a to-do, or given its edit', async ({ page, cosmos }) => {
  writeProse(cosmos, 'late');
  await page.goto(cosmos.link('/proposals?proposal=late'));
  await expect(detail(page)).toContainText('prose alone');
  await expect(button(page, 'Approve')).toBeHidden();
  await button(page, 'Accept as a to-do').click();
  await expect(detail(page)).toContainText('No edit was applied');
  expect(read(cosmos, 'todo/proposals.md')).toContain('- [ ] Handoffs are late');

  writeProse(cosmos, 'later');
  await rows(page).filter({ hasText: 'Handoffs' }).click();
  await button(page, 'Modify').click();
  await page.getByLabel('File to change').fill(NOTE);
  await button(page, 'Open file').click();
  await page.getByLabel(`Text of ${NOTE}`).fill('Handoff first\n');
  await button(page, 'Approve').click();
  await expect(detail(page)).toContainText('The one written for it was applied');
  expect(read(cosmos, NOTE)).toBe('Handoff first\n');
});

test('a contradicting soul entry is edited, or recorded as a tension', async ({ page, cosmos }) => {
  const entry = {
    type: 'soul.propose',
    agent: 'coach',
    session: 'one',
    kind: 'DEPLACEMENT',
    context: 'A rushed review',
    description: 'Flattery was quicker.',
    impact: 'I may flatter.',
    contradicts: true,
  };
  const journal = () => read(cosmos, 'agent-memory/coach/soul-memory.md');
  await page.goto(await propose(cosmos, entry));
  await expect(page.getByRole('region', { name: 'Immutable core of coach' })).toBeVisible();
  await expect(page.getByRole('group', { name: 'Decision' }).getByRole('button')).toHaveText([
    /^Edit/,
    'Record as unresolved TENSION',
    /^Reject/,
  ]);
  await expectAccessible(page);
  await button(page, 'Record as unresolved TENSION').click();
  await expect(detail(page)).toContainText('added to the soul journal');
  expect(journal()).toContain('Unresolved. I may flatter.');

  await page.goto(await propose(cosmos, entry));
  await button(page, 'Edit').click();
  await expect(button(page, 'Approve')).toBeDisabled();
  await page.getByLabel('Impact').fill('I stay frank.');
  await button(page, 'Approve').click();
  await expect(detail(page)).toContainText('added to the soul journal');
  expect(journal()).toContain('I stay frank.');
});

test('on a phone, the decision stays beside a long diff and the scribe can be set', async ({
  page,
  cosmos,
}) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto(await proposeEdit(cosmos, 'Too few steps', 'Another step\n'.repeat(500)));
  await page.locator('[data-line=added]').last().scrollIntoViewIfNeeded();
  for (const name of ['Approve', 'Modify', 'Reject'])
    await expect(button(page, name)).toBeInViewport({ ratio: 1 });

  await button(page, 'All proposals').click();
  await page.getByText('thresholds', { exact: true }).click();
  await page.getByLabel('The same logged pattern').fill('17');
  await page.getByRole('button', { name: 'Save thresholds' }).press('Enter');
  await expect
    .poll(async () => {
      const { contents } = await (await cosmos.agent()).readResource({ uri: 'brain://proposals' });
      return JSON.stringify(contents);
    })
    .toMatch(/pattern\\":\s*17/);
  await page.getByRole('switch', { name: 'Pattern scribe' }).press('Enter');
  await expect(page.getByRole('switch', { name: 'Pattern scribe' })).toBeChecked();
});
