import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { openBrain, startEngine } from '../brain';
import { agentFile } from '../small-brain';
import { makeThirdBrain } from '../third-brain';

const edgeOf = async (viewer, from, to) =>
  (await viewer.read('graph')).edges.find((edge) => edge.from === from && edge.to === to);

async function apply(brain, patch) {
  const env = { PATH: process.env.PATH, HOME: brain.home };
  execFileSync('git', ['apply'], { cwd: brain.dir, input: patch, env, stdio: 'pipe' });
  await brain.engine.rescan();
}

describe('connecting two agents', () => {
  it.each([
    ['the example', () => openBrain({}, { from: 'examples/brain' }), 'refactor', 'accessibility'],
    ['CORTEX 3', () => startEngine(makeThirdBrain('package')), 'debug', 'baker'],
  ])('draws a route that it offers in %s, and removes it', async (_name, open, from, to) => {
    const { owner } = await open();
    expect((await owner.read(`connections/${from}`)).to.ready).toContain(to);
    await owner.act({ type: 'route.set', from, to, enabled: true });
    expect(await edgeOf(owner, from, to)).toMatchObject({ enabled: true, added: true });
    expect((await owner.read(`connections/${to}`)).from.ready).not.toContain(from);
    await owner.act({ type: 'route.remove', from, to });
    expect(await edgeOf(owner, from, to)).toBeUndefined();
  });

  it('offers a fork only what it sees, and keeps a route that a protocol names', async () => {
    const { owner, fork } = await openBrain();
    expect((await fork.read('connections/ship')).to).toEqual({
      ready: [],
      needPatch: ['human', 'debug', 'review'],
    });
    expect((await owner.read('connections/ship')).to.needPatch).toContain('diary');
    const removal = { type: 'route.remove', from: 'debug', to: 'review' };
    expect(await owner.act(removal)).toMatchObject({ code: 'invalid' });
  });

  const plain = agentFile('project');
  it.each([
    ['a list in brackets', plain],
    ['CRLF and a BOM', `\ufeff${plain.replaceAll('\n', '\r\n')}`],
    ['a list of lines', plain.replace(' [orchestrator]', '\n      - orchestrator # why')],
    ['a scalar', plain.replace('[orchestrator]', 'orchestrator')],
    ['no list', plain.replace(/ +sends_to.*\n/, '')],
    ['no final newline', '\ufeff---\nbrain:\n  ipc:\n    sends_to: []\n---'],
  ])('gives a patch that git takes, for %s', async (_name, content) => {
    const brain = await openBrain({ 'agents/mon café.md': content });
    const view = `route-patch?from=${encodeURIComponent('mon café')}&to=ship`;
    const { additions, patch } = await brain.owner.read(view);
    expect(additions.map(({ key }) => key)).toEqual(['sends_to', 'receives_from']);
    await apply(brain, patch);
    expect(await edgeOf(brain.owner, 'mon café', 'ship')).toMatchObject({ enabled: true });
    expect(await brain.owner.read(view)).toEqual({ additions: [], patch: null });
  });

  it("quotes no hidden name in a fork's patch", async () => {
    const brain = await openBrain({
      'agents/ship.md': agentFile('project', { receives: ['diary', 'human'] }),
    });
    const { owner, fork } = brain;
    expect((await owner.read('route-patch?from=ship&to=review')).patch).toContain('diary');
    const { patch } = await fork.read('route-patch?from=ship&to=review');
    expect(patch).not.toContain('diary');
    await apply(brain, patch);
    expect(await edgeOf(fork, 'ship', 'review')).toMatchObject({ enabled: true });
    // Here the hidden name is on the very line that changes.
    expect(await fork.read('route-patch?from=debug&to=ship')).toMatchObject({
      additions: [{ path: 'agents/debug.md', name: 'ship' }, { name: 'debug' }],
      patch: null,
    });
  });
});

it('lets a fork find the agents of the core that it can invoke, and no others', async () => {
  const { owner, fork } = await openBrain();
  const found = async (viewer, words) =>
    (await viewer.read(`search?q=${words}`)).results.filter(({ kind }) => kind === 'agent');
  expect(await found(fork, 'hands')).toMatchObject([{ id: 'orchestrator', path: null }]);
  expect(await found(owner, 'hands')).toHaveLength(1);
  expect(await found(fork, 'warden')).toEqual([]);
  expect(await found(owner, 'warden')).toHaveLength(1);
});
