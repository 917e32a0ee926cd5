import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Task } from '@/lib/contract/packet';
import { expect, expectAccessible, test } from './fixtures';
import { button, region } from './locators';
import { claim, send } from './worker';

const withWorkflow = (id: string, text: string) => ({
  prepare(dir: string) {
    mkdirSync(path.join(dir, 'workflows'), { recursive: true });
    writeFileSync(path.join(dir, 'workflows', `${id}.yml`), text);
  },
});

const memoryOf = (task: Task) => JSON.stringify(task.packet.payload.context.memory);

const repair = `name: repair
chain:
  - step: 1
    story_angle: Mend the booking form
    agents: [debug]
`;

test('a worker’s question is answered from Today, and its failed run retried', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos(withWorkflow('repair', repair));
  const worker = await cosmos.agent();
  await page.goto(cosmos.link('/ambient?workflow=repair'));
  await button(region(page, 'repair'), 'Run').click();
  await send(worker, await claim(worker, 'debug'), 'ESCALATE', {
    options: ['Patch it', 'Rewrite it'],
  });

  await page.setViewportSize({ width: 375, height: 720 });
  await page.goto(cosmos.link('/today'));
  const needs = region(page, 'Needs you');
  await needs.getByRole('button', { name: /Question.*Answer$/ }).click();
  await needs.getByRole('radio', { name: 'Patch it' }).check();
  await expect(button(needs, 'Acknowledge')).toBeHidden();
  await expectAccessible(page);
  await button(needs, 'Send answer').click();
  const task = await claim(worker, 'debug');
  expect(memoryOf(task)).toContain('Patch it');
  await expect(region(page, 'Journal')).toContainText('Approved by owner: Patch it');

  await send(worker, task, 'ERROR', { context: 'The form is gone' });
  await button(needs, 'Retry').click();
  await expect(page.getByText('Retried 1 step of Mend the booking form')).toBeVisible();
  expect((await claim(worker, 'debug')).run).toBe(task.run);
  await expect(button(needs, 'Retry')).toBeHidden();
});

test('a workflow runs through an escalation to success', async ({ page, startCosmos }) => {
  const cosmos = await startCosmos(withWorkflow('repair', repair));
  // Only a question with a deadline is acknowledged.
  writeFileSync(
    path.join(cosmos.dir, 'ambient/authorization-policy.yml'),
    "rules:\n  - { operation_pattern: 'repair:*', interaction_type: CLARIFICATION, timeout_seconds: 3600 }\n",
  );
  const worker = await cosmos.agent();
  await page.goto(cosmos.link('/ambient?workflow=repair'));
  const card = region(page, 'repair');
  await button(card, 'Run').click();
  await expect(card).toContainText('Needs a worker');
  const task = await claim(worker, 'debug');
  await expect(card).toContainText('Given to a worker');

  await page.getByRole('link', { name: 'Agent Graph' }).click();
  await page.getByRole('radio', { name: 'Table' }).click();
  await page.getByRole('searchbox').fill('debug');
  await expect(page.getByRole('row', { name: /^debug/ })).toContainText('Working');
  await page.getByRole('link', { name: 'Ambient Board' }).click();

  await send(worker, task, 'ESCALATE', { options: ['Patch it', 'Rewrite it'] });
  await expect(card).toContainText('Asked a question');
  await expect(page.getByRole('link', { name: 'Ambient Board' })).toContainText('1');
  const inbox = region(page, 'Awaiting a human');
  await button(inbox, 'Acknowledge').click();
  await expect(inbox).toContainText('Acknowledged');
  await button(inbox, 'Send answer').click();
  await expect(inbox).toContainText('Give an answer or write a note first');
  await inbox.getByRole('radio', { name: 'Patch it' }).check();
  await inbox.getByRole('textbox', { name: 'Note' }).fill('Keep it small');
  await page.reload();
  await expect(inbox.getByRole('radio', { name: 'Patch it' })).toBeChecked();
  await expectAccessible(page);
  await button(inbox, 'Send answer').click();

  const resumed = await claim(worker, 'debug');
  expect(memoryOf(resumed)).toContain('Keep it small');
  await send(worker, resumed, 'RETURN', { result: { mended: 'the date field' } });
  await expect(card).toContainText('Returned a result');
  await expect(card).not.toContainText('failed attempt');

  await card.getByRole('link', { name: 'Latest run' }).click();
  await expect(page.getByRole('group', { name: 'Summary' })).toContainText('Succeeded');
  const memory = region(page, 'Memory');
  await memory
    .getByRole('listitem')
    .filter({ has: page.getByText('Result', { exact: true }) })
    .getByText('Details')
    .click();
  await expect(memory.getByRole('group', { name: 'Payload of' })).toContainText('the date field');
  await memory
    .getByRole('listitem')
    .filter({ hasText: 'A worker took' })
    .first()
    .getByText('Details')
    .click();
  await button(memory, 'Mark what was kept').first().click();
  await expect(memory).toContainText('Kept for #');
  await expectAccessible(page);
});

test('a run is guided, reviewed, paused and cancelled', async ({ page, startCosmos }) => {
  const cosmos = await startCosmos(withWorkflow('repair', `${repair}    review: true\n`));
  const worker = await cosmos.agent();
  await page.goto(cosmos.link('/ambient?workflow=repair'));
  await button(region(page, 'repair'), 'Run').click();
  await region(page, 'repair').getByRole('link', { name: 'Latest run' }).click();
  await page.getByLabel('Write to the worker').fill('Mind the time zone');
  await button(page, 'Send').click();
  await expect(region(page, 'Memory')).toContainText('Mind the time zone');
  const guidance = page.getByRole('log').getByRole('article');
  await expect(guidance).toContainText('Waiting');
  const interrupt = page.getByRole('checkbox', { name: 'Stop the current tool first' });
  await expect(interrupt).toBeHidden();

  const task = await claim(worker, 'debug');
  await expect(guidance).toContainText('Read');
  await page.getByLabel('Write to the worker').fill('Leave cart.js alone');
  await interrupt.check();
  await button(page, 'Send').click();
  await expect(guidance.last()).toContainText(/Waiting.*interrupts.*Leave cart.js alone/);
  await expect(interrupt).not.toBeChecked();
  await expectAccessible(page);

  await send(worker, task, 'RETURN', { result: { text: 'First try', status: 'partial' } });
  const inbox = region(page, 'Awaiting a human');
  await expect(inbox).toContainText('Only partly done');
  await expect(inbox.getByRole('link', { name: 'Mend the booking form' })).toBeVisible();
  await expect(inbox).toContainText('Round 1');
  await expect(inbox).toContainText('First try');
  await button(inbox, 'Add feedback').click();
  await inbox.getByRole('textbox', { name: 'Feedback 1' }).fill('Add a test');
  await button(inbox, 'Request changes').click();
  expect(memoryOf(await claim(worker, 'debug'))).toContain('Add a test');

  const summary = page.getByRole('group', { name: 'Summary' });
  await button(page, 'Pause').click();
  await expect(summary).toContainText('Paused');
  await button(page, 'Resume').click();
  await expect(summary).not.toContainText('Paused');
  await button(page, 'Cancel run').click();
  await expect(page.getByRole('dialog')).toContainText('cannot be resumed or retried');
  await button(page.getByRole('dialog'), 'Cancel run').click();
  await expect(summary).toContainText('Cancelled');
});

test('an answer that arrives too late is explained, and kept', async ({ page, startCosmos }) => {
  const cosmos = await startCosmos(withWorkflow('repair', `${repair}    gate: human\n`));
  await page.goto(cosmos.link('/ambient'));
  await button(region(page, 'repair'), 'Run').click();
  const inbox = region(page, 'Awaiting a human');
  await inbox.getByRole('textbox', { name: 'Note' }).fill('Only on staging');

  // The gate is restarted from another tab while the answer is on its way.
  const other = await page.context().newPage();
  await other.goto(cosmos.link('/ambient'));
  await region(other, 'repair').getByRole('link', { name: 'Latest run' }).click();
  await page.route(
    '**/api/write*',
    async (route) => {
      await other.getByRole('button', { name: /^Retry/ }).click();
      await expect(inbox).toContainText('asked again since');
      await route.continue();
    },
    { times: 1 },
  );
  await button(inbox, 'Approve').click();
  await expect(page.getByText('came too late').first()).toBeVisible();
  await expect(inbox.getByRole('textbox', { name: 'Note' })).toHaveValue('Only on staging');
  await button(inbox, 'Approve').click();
  await expect(region(page, 'repair')).toContainText('Needs a worker');
});

test('an invalid workflow shows its line and cause, until it is mended', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos(withWorkflow('repair', `${repair}    gate: perhaps\n`));
  await page.goto(cosmos.link('/ambient'));
  const card = region(page, 'repair');
  await expect(card.getByRole('alert')).toContainText(/gate.*workflows\/repair.yml:6/);
  await expect(button(card, 'Run')).toBeDisabled();

  await button(card, 'Edit repair').click();
  const dialog = page.getByRole('dialog');
  const editor = dialog.getByRole('textbox');
  await editor.fill(`${repair}    on_verdict: { GO: 9 }\n`);
  await expect(dialog.getByRole('alert')).toContainText('9');
  await editor.fill(repair);
  await expect(dialog.getByRole('alert')).toHaveCount(0);
  await button(page, 'Review and save').click();
  await button(page, 'Save').click();
  await expect(button(card, 'Run')).toBeEnabled();

  await button(card, 'Delete repair').click();
  await button(page, 'Delete').click();
  await expect(card).toHaveCount(0);
  await expect.poll(() => existsSync(path.join(cosmos.dir, 'workflows/repair.yml'))).toBe(false);
});

test('a recipe is saved, run with its inputs, and run again', async ({ page, cosmos }) => {
  const worker = await cosmos.agent();
  await page.goto(cosmos.link('/ambient'));
  await button(page, 'New workflow').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('radio', { name: /^Review a branch/ }).check();
  await expect(dialog.getByRole('combobox')).toHaveValue('code-review');
  await button(page, 'Continue').click();
  await button(page, 'Review and save').click();
  await button(page, 'Save').click();

  await button(region(page, 'Review a branch'), 'Run').click();
  const branch = dialog.getByRole('textbox', { name: 'Branch' });
  await branch.fill(`ghp_${'a1B2c3'.repeat(6)}`);
  await dialog.getByRole('combobox', { name: 'Project' }).selectOption('harbor');
  await expect(dialog.getByRole('note')).toContainText('harbor has no repository');
  await button(dialog, 'Start run').click();
  await expect(dialog.getByRole('alert')).toContainText('MYSECRETS');
  await branch.fill('fix/berths');
  await expectAccessible(page);
  await button(dialog, 'Start run').click();

  const given = page.getByRole('group', { name: 'Started with' });
  await expect(given).toContainText(/harbor.*fix\/berths.*main/);
  const first = await claim(worker, 'code-review');
  await send(worker, first, 'ERROR', { context: 'No such branch' });
  await button(page, 'Run again').waitFor();
  await button(page, 'Run again').click();
  const { packet } = await claim(worker, 'code-review');
  expect(packet.payload.context.task).toEqual(first.packet.payload.context.task);
  await expect(page).toHaveURL(new RegExp(`run=${packet.session_id}$`));
});

test('the real brain’s draft is shown and cannot run', async ({ page, startCosmos }) => {
  const cosmos = await startCosmos({ brain: 'real' });
  await page.goto(cosmos.link('/ambient'));
  const card = page.getByRole('region').filter({ hasText: 'A draft does not run' });
  await expect(card.getByRole('group', { name: 'Diagram' })).toBeVisible();
  await expect(button(card, 'Run')).toBeDisabled();
  await expect(page.getByRole('switch', { checked: true })).toHaveCount(0);
  await expectAccessible(page);
});

test('a rejected run does not look failed among past runs', async ({ page, startCosmos }) => {
  const cosmos = await startCosmos(withWorkflow('repair', `${repair}    review: true\n`));
  const worker = await cosmos.agent();
  await page.goto(cosmos.link('/ambient?workflow=repair'));
  const card = region(page, 'repair');
  await button(card, 'Run').click();
  await send(worker, await claim(worker, 'debug'), 'RETURN', { result: 'Mended' });
  await button(page, 'Reject').click();
  await expect(card.getByTitle(/^Rejected in/)).toHaveClass(/bg-muted/);

  await button(card, 'Run').click();
  await send(worker, await claim(worker, 'debug'), 'ERROR', { context: 'The form is gone' });
  await expect(card.getByTitle(/^Failed in/)).toHaveClass(/bg-danger/);
});
