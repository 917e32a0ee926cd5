import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { expect, onTestFinished, test } from 'vitest';
import { EngineClient } from '@/lib/mcp/engine-client';
import { openRemoteEngine } from '@/server/engine/remote/remote-engine';
import { readAnswer } from '@/server/engine/stock/stock-answers';
import { agentFile } from '../small-brain';
import { startStockStandIn, STOCK_KEY } from './stock-stand-in';

async function setUp({ key = STOCK_KEY, failures = {} } = {}) {
  const stock = await startStockStandIn();
  stock.state.failures = failures;
  const engine = openRemoteEngine({ url: new URL(stock.url), key, report() {} });
  async function connect(kind: 'owner' | 'agent') {
    const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
    await engine.attach({ kind }, serverEnd);
    return clientEnd;
  }
  const owner = new EngineClient(() => connect('owner'));
  onTestFinished(async () => {
    await owner.close();
    await engine.close();
    stock.stop();
  });
  const nodes = async () => (await owner.read('graph')).nodes.map(({ id }) => id);
  const problem = async () => (await owner.read('overview')).stock?.problem;
  return { stock, engine, owner, connect, nodes, problem };
}

test('the owner gets the graph, cards, search and focus, by the fork rules', async () => {
  const { owner, nodes } = await setUp();
  expect(await owner.read('overview')).toMatchObject({
    view: 'fork',
    readOnly: true,
    halted: null,
  });
  expect(await nodes()).toEqual(['debug', 'review', 'core', 'human']);
  expect((await owner.read('agents/{id}', { id: 'debug' })).protocol).toContain('Bisect first.');
  expect((await owner.read('search', { q: 'bisect' })).results).toHaveLength(1);
  expect((await owner.read('files/{path}', { path: 'focus.md' })).content).toContain('the shop');
  for (const view of ['graph', 'activity', 'agents/core', 'agents/debug', 'search?q=zzkernel']) {
    expect(await owner.readText(`brain://${view}`)).not.toMatch(/zz/);
  }
  for (const view of ['agents/orchestrator', 'files/agents/zzpersonal.md']) {
    await expect(owner.readText(`brain://${view}`)).rejects.toMatchObject({ code: 'not_found' });
  }
});

test('other views and writes say what they need, and no call is passed on', async () => {
  const { stock, owner, connect } = await setUp();
  await expect(owner.read('sessions')).rejects.toThrow('does not give the manifests');
  expect(await owner.write({ path: 'wiki/a.md', content: 'A' })).toMatchObject({
    code: 'unavailable',
  });
  const agent = new Client({ name: 'test', version: '0' });
  await agent.connect(await connect('agent'));
  const found = await agent.callTool({
    name: 'brain_search',
    arguments: { query: 'protocol', full: true },
  });
  expect(JSON.stringify(found)).toContain('Bisect first.');
  expect(JSON.stringify(found)).not.toMatch(/zz/);
  expect(await agent.callTool({ name: 'brain_boot' })).toMatchObject({ isError: true });
  expect([...stock.state.calls].sort()).toEqual(['brain_agents', 'brain_focus']);
});

test('a change reaches a subscriber at the next reading', async () => {
  const { stock, engine, owner } = await setUp();
  let graph = '';
  owner.watch('brain://graph', (snapshot) => (graph = snapshot.ok ? snapshot.text : ''));
  await expect.poll(() => graph).toContain('review');
  stock.state.agents.ship = agentFile('project');
  delete stock.state.agents.review;
  await engine.rescan();
  await expect.poll(() => graph).toContain('"ship"');
  expect(graph).not.toContain('"review"');
});

test.each([
  { brain_agents: 'Erreur 401 : zzkernel' },
  { brain_agents: 'Some words that nobody expects.' },
  { debug: 'Agent introuvable : agents/debug.md' },
  { brain_focus: 'Focus indisponible : /home/zzkernel' },
])('the failure %j is shown, and blanks nothing', async (failures) => {
  const { stock, engine, owner, nodes, problem } = await setUp();
  expect(await problem()).toBeNull();
  Object.assign(stock.state.failures, failures);
  await engine.rescan();
  expect(await problem()).toMatch(/did not give/);
  expect(await problem()).not.toMatch(/zz/);
  expect(await nodes()).toContain('debug');
  expect((await owner.read('files/{path}', { path: 'focus.md' })).content).toContain('the shop');
  stock.state.failures = {};
  await engine.rescan();
  expect(await problem()).toBeNull();
});

test('a failure before any reading is an error, not an empty brain', async () => {
  const prose = await setUp({ failures: { brain_agents: 'Erreur 401 : non' } });
  await expect(prose.nodes()).rejects.toThrow('refused the key');
  await expect((await setUp({ key: 'wrong' })).nodes()).rejects.toThrow('refused the key');
});

test('a file that speaks of a failure is not taken for one', () => {
  expect(readAnswer('# Service indisponible : que faire').kind).toBe('text');
  expect(readAnswer('Workflows indisponibles : timeout').kind).toBe('failed');
  expect(readAnswer('Aucun résultat pour : x').kind).toBe('missing');
});
