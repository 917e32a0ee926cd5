import { renameSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { openEngine } from '@/server/engine/engine';
import { makeBrain, openBrain, realBrain } from '../brain';
import { agentFile, smallBrain } from '../small-brain';

const ids = (graph) => graph.nodes.map(({ id }) => id);
const zoneOf = (graph, id) => graph.nodes.find((node) => node.id === id)?.zone;

describe('the graph', () => {
  it('marks a route that one end excludes', async () => {
    const { edges } = await (await openBrain()).owner.read('graph');
    expect(edges).toContainEqual({ from: 'debug', to: 'review', agreed: true, enabled: true });
    expect(edges).toContainEqual({ from: 'debug', to: 'diary', agreed: false, enabled: false });
  });

  it('gives a fork the project layer and an opaque core', async () => {
    const { fork } = await openBrain();
    const graph = await fork.read('graph');
    expect(ids(graph)).toEqual(['debug', 'review', 'ship', 'core', 'human']);
    expect(JSON.stringify([graph, await fork.read('agents/debug')])).not.toMatch(/diary|warden/);
    expect((await fork.read('agents/core')).invocable).toEqual([
      { id: 'orchestrator', description: 'Hands out work' },
    ]);
  });

  const project = agentFile('project');
  it.each([
    ['an unquoted colon', agentFile('project', { head: 'description: Use when: x\n' })],
    ['CRLF and a BOM', `\ufeff${project.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${project}`, 'utf16le')],
    ['tabs', project.replaceAll('  ', '\t')],
    ['a loud scope', agentFile('" Project "')],
    ['a scalar for a list', project.replace('[orchestrator]', 'orchestrator')],
    ['a blank first line', `\n${project}`],
  ])('keeps an agent saved with %s in its zone, with its routes', async (_name, content) => {
    const graph = await (await openBrain({ 'agents/new.md': content })).owner.read('graph');
    expect(zoneOf(graph, 'new')).toBe('project');
    expect(graph.edges.filter(({ from, to }) => from === 'new' || to === 'new')).toHaveLength(3);
  });

  it('flags an oversized agent and loads the rest', async () => {
    const { owner } = await openBrain({ 'agents/huge.md': 'x'.repeat(3 << 20) });
    expect(ids(await owner.read('graph'))).toHaveLength(8);
    expect((await owner.read('agents/huge')).diagnostics[0].message).toContain('2 MiB');
  });

  it.each([
    ['says kerneluser: false', 'kerneluser: false\n'],
    ['is binary', Buffer.from([1, 0, 0, 2, 0])],
    ['is emptied', ''],
    ['vanishes', null],
  ])('gives the owner the fork view when the compose file %s', async (_name, content) => {
    const { owner, change } = await openBrain();
    await change({ 'brain-compose.yml': content });
    expect(ids(await owner.read('graph'))).not.toContain('warden');
    await change({ 'brain-compose.yml': smallBrain['brain-compose.yml'] });
    expect(ids(await owner.read('graph'))).toContain('warden');
  });

  it('follows the watcher through an addition, a rename and a folder made anew', async () => {
    const { owner, put, at } = await openBrain();
    await owner.subscribe('graph');
    const shown = async () => ids(await owner.read('graph'));
    put('agents/new.md', project);
    await expect.poll(shown).toContain('new');
    expect(owner.updates).toContain('brain://graph');
    renameSync(at('agents/new.md'), at('agents/newer.md'));
    await expect.poll(shown).toContain('newer');
    put('agents', null);
    put('agents/only.md', project);
    await expect.poll(shown).toEqual(['only', 'human']);
    put('agents/second.md', project);
    await expect.poll(shown).toContain('second');
  });

  it('notifies only the views and principals for which something changed', async () => {
    const { owner, fork, change } = await openBrain();
    for (const view of ['graph', 'state', 'agents/diary', 'files/KERNEL.md']) {
      await Promise.all([owner.subscribe(view), fork.subscribe(view)]);
      await owner.attempt(view);
    }
    await change({
      'agents/diary.md': agentFile('personal', { body: 'More.' }),
      'KERNEL.md': 'New',
    });
    await fork.read('overview');
    expect(owner.updates).toEqual(['brain://agents/diary']);
    expect(fork.updates).toEqual([]);
  });
});

it('searches blind to accents and case, names first', async () => {
  const { owner, agent } = await openBrain({ 'wiki/bugs.md': 'debug debug debug' });
  expect((await owner.read('search?q=DEMO')).results).toMatchObject([
    { path: 'focus.md', excerpt: 'The démo.' },
  ]);
  expect((await owner.read('search?q=débug')).results[0]).toMatchObject({
    kind: 'agent',
    id: 'debug',
  });
  expect(
    (await agent.call('brain_search', { query: 'demo', full: true })).content[0].text,
  ).toContain('# Focus');
});

it('names the cause when a folder is missing or is no brain', async () => {
  const { dir } = makeBrain();
  await expect(openEngine({ dir: `${dir}/nope`, home: `${dir}/../home` })).rejects.toThrow(
    'does not exist',
  );
  await expect(openEngine({ dir: `${dir}/wiki`, home: `${dir}/../home` })).rejects.toThrow(
    'is not a brain',
  );
});

it.runIf(realBrain)('gives the known figures of the real brain', async () => {
  const { owner, fork } = await openBrain({}, { from: realBrain });
  const { nodes, edges } = await owner.read('graph');
  const count = (zone) => nodes.filter((node) => node.zone === zone).length;
  expect([count('kernel'), count('project'), count('personal')]).toEqual([46, 23, 10]);
  expect([edges.length, edges.filter(({ agreed }) => agreed).length]).toEqual([251, 200]);
  expect((await fork.read('graph')).nodes).toHaveLength(25);
  const cards = await Promise.all(nodes.map(({ id }) => owner.read(`agents/${id}`)));
  expect(
    cards.flatMap((card) => card.diagnostics).filter(({ code }) => code === 'unknown_agent'),
  ).toMatchObject([{ message: expect.stringContaining('session-brain') }]);
});
