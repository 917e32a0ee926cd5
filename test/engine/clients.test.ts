import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { expect, it } from 'vitest';
import { openBrain, wrapClient } from '../brain';

const actionsListed = async ({ client }) => {
  const { tools } = await client.listTools();
  const { action } = tools.find(({ name }) => name === 'brain_write').inputSchema.properties;
  return action.anyOf.map(({ properties }) => properties.type.const);
};

it('lists tools that every provider accepts, with only the actions that the caller may use', async () => {
  const { owner, agent } = await openBrain();
  for (const { client } of [owner, agent]) {
    const { tools } = await client.listTools();
    expect(JSON.stringify(tools)).not.toMatch(/\\p\{|\$schema/);
    for (const { _meta } of tools) expect(_meta['anthropic/maxResultSizeChars']).toBe(500_000);
  }
  expect(await actionsListed(agent)).toContain('task.claim');
  expect(await actionsListed(agent)).not.toContain('gates.set');
  expect(await actionsListed(owner)).toContain('gates.set');
});

it('takes an action as a string, null for unset, and a number or a boolean in quotes', async () => {
  const { owner, agent, text } = await openBrain();
  const open = {
    type: 'claim.open',
    id: 'sess-1',
    kind: 'work',
    scope: 'wiki/',
    ttlHours: '3',
    story: null,
    handoffLevel: null,
  };
  expect(
    await agent.write({ action: JSON.stringify(open), path: null, content: null, dryRun: 'false' }),
  ).toMatchObject({ ok: true });
  const [{ openedAt, expiresAt }] = (await owner.read('state')).claims;
  expect(Date.parse(expiresAt) - Date.parse(openedAt)).toBeCloseTo(3 * 3_600_000, -3);
  expect(
    (await agent.call('brain_search', { query: 'debug', top: '1', full: null })).structuredContent
      .results,
  ).toHaveLength(1);
  expect(await agent.act({ ...open, id: 'sess-2', ttlHours: 'soon' })).toMatchObject({
    code: 'invalid',
  });

  // Where null or a string of digits means something, it is left as it is.
  await owner.act({ type: 'footprint.set', percent: 12 });
  expect((await owner.act({ type: 'footprint.set', percent: null })).summary).toMatch(/^Removed/);
  await owner.write({ path: 'wiki/count.md', content: '3' });
  expect(text('wiki/count.md')).toBe('3');
});

it('gives whole files in the data of a full search, and an error its prefix once', async () => {
  const content = `# Long\n\n${'A line about quinces.\n'.repeat(50)}The end.\n`;
  const { agent } = await openBrain({ 'wiki/long.md': content });
  const { structuredContent } = await agent.call('brain_search', { query: 'quinces', full: true });
  expect(structuredContent.results).toMatchObject([{ path: 'wiki/long.md', content }]);
  await expect(agent.read('files/none.md')).rejects.toThrow(/^MCP error -32002: No such file/);
  await expect(agent.client.getPrompt({ name: 'none' })).rejects.toThrow(
    /^MCP error -32602: There is/,
  );
});

it('gives Claude Code an answer that it would cut in parts, which add up to the whole', async () => {
  const focus = '"Quoted" 🙂 words.\n'.repeat(40_000);
  const { engine, agent } = await openBrain({ 'focus.md': focus });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await engine.attach({ kind: 'agent', name: 'agent' }, far);
  const client = new Client({ name: 'claude-code', version: '2' });
  await client.connect(near);
  const ask = async (part) =>
    (await wrapClient(client).call('brain_focus', { part })).structuredContent;

  const pieces = [await ask()];
  while (pieces.at(-1).next) pieces.push(await ask(pieces.length + 1));
  expect(pieces.map(({ text }) => text).join('')).toBe(focus);
  for (const piece of pieces) expect(JSON.stringify(piece).length).toBeLessThan(500_000);
  expect((await agent.call('brain_focus')).structuredContent.focus).toBe(focus);
});
