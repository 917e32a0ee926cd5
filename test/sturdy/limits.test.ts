import { expect, it } from 'vitest';
import { limits } from '@/lib/contract/limits';
import { makeBrain } from '../brain';
import { chain } from '../workflow';
import { brokenViews, everyView, fullBrain } from './full-brain';
import { shapes } from './pathological';
import { serveBrain } from './served';

const serveCapped = (brain) =>
  serveBrain(brain, { env: { NODE_OPTIONS: '--max-old-space-size=448' } });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

it('names the limit that a file passes, and loads the rest of the brain', async () => {
  const laughs = times(12, (n) => `l${n + 1}: &l${n + 1} [${`*l${n}, `.repeat(9)}]\n`).join('');
  const server = await serveCapped(
    makeBrain({
      'contexts/session-huge.yml': '#'.repeat(limits.fileBytes + 1),
      'contexts/session-deep.yml': times(500, (depth) => `${' '.repeat(depth)}a:\n`).join(''),
      'contexts/session-brackets.yml': `L1: ${'['.repeat(1_000_000)}`,
      'contexts/session-laughs.yml': `l0: &l0 [a]\n${laughs}`,
      'contexts/session-long.yml': `L1: ${'a,'.repeat(10_001)}`,
      'workflows/wide.yml': `for_each:\n  spawn: debug\n  items: [${times(10_001, String)}]\n`,
      'brain-compose.yml': `feature_sets:${shapes.tiers(1_000_000)}`,
    }),
  );
  const said = async (view) => JSON.stringify(await server.view(view));
  expect(await said('sessions/huge')).toContain('limit of 2 MiB');
  expect(await said('sessions/deep')).toContain('limit of 64 levels');
  expect(await said('sessions/brackets')).toContain('limit of 64 levels');
  expect(await said('sessions/laughs')).toContain('limit of 100.');
  expect(await said('sessions/long')).toContain('entries pass the limit of 10,000');
  expect(await said('gates')).toContain('tiers pass the limit of 100');
  const start = await server.write({ action: { type: 'run.start', workflow: 'wide' } });
  expect(start.message).toContain('limited to 10,000 items');
  expect((await server.view('sessions/work')).total.tokens).toBeGreaterThan(0);
});

it('shows 20,000 agents, and says that there are more', async () => {
  const files = times(limits.agents + 1, (index) => [`agents/a${index}.md`, '']);
  const server = await serveCapped(makeBrain(Object.fromEntries(files)));
  const graph = await server.view('graph');
  expect(graph.nodes.filter(({ id }) => id !== 'human')).toHaveLength(limits.agents);
  expect(JSON.stringify(graph.diagnostics)).toContain('limit of 20,000 agents');
});

it('refuses a request that is too large or too deep, and drops a stalled socket', async () => {
  const brain = makeBrain({ 'workflows/flow.yml': chain({}) });
  const server = await serveCapped(brain);
  const huge = await server.write({ path: 'wiki/a.md', content: 'a'.repeat(limits.fileBytes) });
  expect(huge).toMatchObject({ code: 'too_large', message: expect.stringContaining('2 MiB') });
  for (const depth of [100, 500_000]) {
    const payload = `{"result": ${'['.repeat(depth)}${']'.repeat(depth)}}`;
    const action = `{"type": "task.signal", "task": "t", "token": 1, "signal": "RETURN", "payload": ${payload}}`;
    expect(await server.write(`{"action": ${action}}`)).toMatchObject({
      code: 'too_large',
      message: expect.stringContaining('64 levels'),
    });
  }

  const stalled = await server.connect();
  stalled.subscribe('brain://files/wiki/guide.md');
  await expect.poll(() => stalled.latest('brain://files/wiki/guide.md')).toBeDefined();
  stalled.socket.pause();
  for (let round = 0; round < 16; round++) {
    const content = `${round}\n${shapes.words(2_000_000)}`;
    brain.put('wiki/guide.md', content);
    await expect
      .poll(async () => (await server.view('files/wiki/guide.md')).content === content)
      .toBe(true);
  }
  stalled.socket.resume();
  expect(await stalled.closed).toBe(1006);
});

const after = (path, marker, shape) => [path, marker, shapes[shape]];

/** Each reader, with a shape that is hard on it. A quadratic one would take hours here. */
it.each([
  [
    'long runs',
    [
      after('brain-constitution.md', /$/, 'blank lines'),
      after('brain-compose.yml', /$/, 'blank lines'),
      after('agent-memory/debug/soul-memory.md', /$/, 'brackets'),
      after('agents/debug.md', /$/, 'one word'),
      after('projets/shop.md', /$/, 'spaces'),
      after('claims/sess-a.yml', 'scope: ', 'slashes'),
      after('workflows/chain.yml', 'name: ', 'quotes'),
      after('workspace/pattern-log.md', /$/, 'pipes'),
    ],
  ],
  [
    'hard Markdown',
    [after('wiki/guide.md', /$/, 'brackets'), after('projets/shop.md', /$/, 'open fences')],
  ],
  [
    'many entries',
    [after('wiki/guide.md', /$/, 'headings'), after('contexts/session-work.yml', 'L1:', 'items')],
  ],
])('answers every view when files of 2 MiB hold %s', async (_name, placed) => {
  const files = placed.map(([path, marker, shape]) => [
    path,
    fullBrain[path].replace(marker, (found) => found + shape(limits.fileBytes - 10_000)),
  ]);
  const server = await serveCapped(makeBrain({ ...fullBrain, ...Object.fromEntries(files) }));
  const views = {};
  for (const view of everyView) views[view] = await server.view(view);
  expect(brokenViews(views)).toEqual([]);
  expect(views['sessions/work?project=shop'].total.bytes).toBeGreaterThan(0);
});
