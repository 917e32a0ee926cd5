import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { connectMcp } from '@/test/cli';
import { expect, expectAccessible, test } from './fixtures';
import { region } from './locators';

function addMistakes(dir: string) {
  const gates = path.join(dir, 'brain-compose.yml');
  const mixed = readFileSync(gates, 'utf8').replace('      add:\n        - coach', '      - coach');
  writeFileSync(gates, mixed);
  writeFileSync(
    path.join(dir, 'contexts/session-broken.yml'),
    'L1:\n  - wiki/gone.md\n  - now.md#nowhere\n  - focus.md\n  - focus.md\n',
  );
}

test('findings lead to their place, and a mixed block is mended from its diff', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos({ prepare: addMistakes });
  await page.goto(cosmos.link('/health'));
  const leading = region(page, 'What matters most');
  await expect(leading.getByRole('article')).toHaveCount(3);
  const others = region(page, 'Other findings');
  await others.getByRole('button', { expanded: false }).first().click();
  await expect(page).toHaveURL(/code=/);
  await expect(others.getByRole('listitem').getByRole('listitem').first()).toBeVisible();
  await expectAccessible(page);

  const mixed = leading.getByRole('listitem').filter({ hasText: /brain-compose\.yml:\d+/ });
  await mixed.getByRole('button').first().click();
  await expect(page.getByRole('dialog')).toContainText('add:');
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('option', { name: 'Brain State' }).click();
  await expect(page).toHaveURL(/\/state/);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await page.goBack();
  await mixed.getByRole('button').first().click();
  await expect(page.getByRole('dialog')).toContainText('add:');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(mixed).toHaveCount(0);
  expect(readFileSync(path.join(cosmos.dir, 'brain-compose.yml'), 'utf8')).toMatch(
    /add:\n +- coach/,
  );

  const rehearsal = region(page, 'Boot rehearsal');
  await rehearsal.getByLabel('Session').selectOption('work');
  await rehearsal.getByLabel('Project').selectOption('ledgerline');
  await rehearsal.getByLabel('Level').selectOption('FULL');
  await expect(rehearsal.getByRole('list')).toContainText('projets/ledgerline.md');
  await rehearsal.getByLabel('Level').selectOption('NO');
  await expect(rehearsal.getByRole('status')).toContainText('NO');
  await expect(rehearsal).not.toContainText('projets/ledgerline.md');

  await leading.getByRole('listitem').filter({ hasText: 'wiki/gone.md' }).getByRole('link').click();
  await expect(page).toHaveURL(/\/sessions\?session=broken/);
});

test('a long group is paged, and a finding opens its file or is accepted', async ({
  page,
  startCosmos,
}) => {
  const cosmos = await startCosmos({
    prepare(dir) {
      for (const name of 'abcde') {
        writeFileSync(path.join(dir, `wiki/${name}.md`), `ghp_${'a1B2c3'.repeat(6)}\n`);
      }
    },
  });
  await page.goto(cosmos.link('/health'));
  const group = page.getByRole('article').first();
  await group.getByRole('button', { name: 'Next' }).click();
  await expect(group.getByRole('listitem')).toHaveCount(1);
  await group.getByRole('button', { name: 'Open the file' }).click();
  await expect(page.getByRole('dialog', { name: /^wiki\/[a-e]\.md$/ })).toBeVisible();
  await page.keyboard.press('Escape');

  // With its last page gone, the group shows the one before.
  await group.getByRole('button', { name: 'Accept', exact: true }).click();
  await page.getByLabel('Reason').fill('A sample');
  await page.keyboard.press('Enter');
  await expect(group.getByRole('listitem')).toHaveCount(4);
  const { stdout } = await cosmos.cli('doctor', cosmos.dir);
  expect(stdout).toMatch(/ACCEPTED .*\n +Accepted on [\d-]+: A sample\n +wiki\/e\.md/);
  const accepted = region(page, 'Accepted');
  await accepted.getByRole('button', { expanded: false }).click();
  await accepted.getByRole('button', { name: 'Take back' }).click();
  await expect(accepted).toBeHidden();
});

test('a halt makes the panels read-only until the file is back', async ({ page, cosmos }) => {
  await page.goto(cosmos.link('/ambient'));
  const toggle = page.getByRole('switch').first();
  await expect(toggle).toBeEnabled();

  const constitution = path.join(cosmos.dir, 'brain-constitution.md');
  renameSync(constitution, path.join(cosmos.dir, '..', 'away.md'));
  await expect(region(page, 'Halted')).toContainText('brain-constitution.md');
  await expect(toggle).toBeDisabled();
  await page.getByRole('link', { name: 'Open Health' }).click();
  await expect(region(page, 'Vitals')).toContainText('Halted');
  await expectAccessible(page);

  await page.goBack();
  renameSync(path.join(cosmos.dir, '..', 'away.md'), constitution);
  await expect(region(page, 'Halted')).toBeHidden();
  await expect(toggle).toBeEnabled();
});

test('the lines of "Connect an agent" work, for the owner alone', async ({ page, cosmos }) => {
  await page.goto(cosmos.link('/health'));
  const connect = page.getByRole('button', { name: 'Connect an agent' });
  await connect.click();
  await page.getByLabel('Agent name').fill('two words');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('letters, digits');
  await page.getByLabel('Agent name').fill('scout');
  await page.getByRole('button', { name: 'Get the key' }).click();

  const snippet = (name: string) =>
    page.getByRole('figure', { name, exact: true }).locator('pre').innerText();
  const config = async () => JSON.parse(await snippet('Other MCP clients')).mcpServers.brain;
  async function expectScout(client: Client) {
    const overview = await client.readResource({ uri: 'brain://overview' });
    await client.close();
    expect(JSON.stringify(overview)).toContain('agent:scout');
  }

  const { url, headers } = await config();
  const key = headers['x-api-key'];
  expect(await snippet('Revoke the key')).toContain('link revoke scout --brain');
  await expectScout(await connectMcp({ url, key }));
  await expectAccessible(page);

  await page.getByRole('radio', { name: 'stdio' }).check();
  const local = new Client({ name: 'test', version: '0' });
  expect((await config()).env).toEqual({ COSMOS_HOME: cosmos.home });
  await local.connect(new StdioClientTransport(await config()));
  await expectScout(local);

  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'View as fork' }).click();
  await expect(page.getByLabel('Preview tier')).toBeVisible();
  await expect(region(page, 'Vitals')).toBeVisible();
  await expect(connect).toBeHidden();
});

test('the owner clears an agent that tried to write a credential', async ({ page, cosmos }) => {
  await page.goto(cosmos.link('/health'));
  const agent = await cosmos.agent();
  const write = async (content: string) =>
    (await agent.callTool({ name: 'brain_write', arguments: { path: 'wiki/note.md', content } }))
      .structuredContent;
  expect(await write(`ghp_${'a1B2c3'.repeat(6)}`)).toMatchObject({ code: 'secret_detected' });
  expect(await write('Plain')).toMatchObject({ ok: false });

  const clear = page.getByRole('button', { name: /^Clear / });
  await clear.click();
  await expect(clear).toBeHidden();
  expect(await write('Plain')).toMatchObject({ ok: true });
});
