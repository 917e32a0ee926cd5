import { describe, expect, it } from 'vitest';
import { openBrain, realBrain } from '../brain';
import { constitution, smallBrain } from '../small-brain';
import { chain, openWorkflow } from '../workflow';

const WORK = 'contexts/session-work.yml';
const boot = async (session, args = {}) =>
  (await session.call('brain_boot', { session: 'work', project: 'shop', ...args }))
    .structuredContent;
const bootText = async (session, args = {}) =>
  (await session.call('brain_boot', args)).content[0].text;

describe('the degradation matrix', () => {
  it.each([
    ['nothing', {}, ['FULL', 'SEMI+', 'SEMI', 'NO']],
    ['L2', { 'projets/shop.md': null }, ['SEMI+', 'SEMI+', 'SEMI', 'NO']],
    ['part of L1', { 'agents/debug.md': null }, ['SEMI', 'SEMI', 'SEMI', 'NO']],
    ['L1', { [WORK]: 'L0: [KERNEL.md]\nL1: [gone.md]\n' }, ['SEMI', 'SEMI', 'NO', 'NO']],
    ['L1 and now.md', { [WORK]: null, 'now.md': null }, ['NO', 'NO', 'NO', 'NO']],
    ['L0', { 'brain-constitution.md': null }, ['halted', 'halted', 'halted', 'halted']],
  ])('with %s absent', async (_name, files, expected) => {
    const { agent } = await openBrain(files);
    const boots = await Promise.all(
      ['FULL', 'SEMI+', 'SEMI', 'NO'].map((level) => boot(agent, { level })),
    );
    expect(boots.map(({ mode, code }) => mode ?? code)).toEqual(expected);
  });

  it.each([
    [{}, {}, null],
    [{}, { project: undefined }, expect.stringContaining('only when a project is named')],
    [{ 'projets/shop.md': null }, {}, expect.stringContaining('L2 for that project')],
    [{ 'agents/debug.md': null }, {}, expect.stringContaining('L1 lists is missing')],
    [{ [WORK]: 'L0: [KERNEL.md]\n' }, {}, expect.stringContaining('nothing to load in L1')],
  ])('says why with the files %j and the request %j', async (files, request, degradedBecause) => {
    const { agent } = await openBrain(files);
    expect(await boot(agent, request)).toMatchObject({ degradedBecause });
  });
});

describe('a boot', () => {
  it("gives warnings, then Layer 0, a pointer's section alone, and always now.md", async () => {
    const { agent } = await openBrain({
      [WORK]:
        'L0: [KERNEL.md, brain-compose.local.yml]\nL1: [wiki/guide.md#setup, wiki/guide.md#nope, focus.md]\n',
      'manifest.yml': 'debug: { version: "2.0.0" }\n',
      'agents/debug.md': '---\nversion: 1.0.0\n---\n',
      'claims/a.yml': 'status: closed\ncold_start_kpi_pass: false\n',
    });
    const text = await bootText(agent);
    expect(text).toMatch(
      /Drift.*2\.0\.0[^]*cold start failed[^]*# Constitution[^]*# Kernel[^]*Install it[^]*INFORMATION MANQUANTE[^]*démo[^]*Shipping/,
    );
    expect(text).not.toMatch(/Run it|feature_set/);
    expect(await bootText(agent, { level: 'NO' })).toContain('Shipping');
  });

  it('gives people the report alone, with the total of the meter', async () => {
    const { owner, fork, agent } = await openBrain();
    const { total } = await owner.read('sessions/work?project=shop');
    for (const session of [owner, fork, agent])
      expect(total).toMatchObject((await boot(session)).total);
    for (const session of [owner, fork])
      expect(JSON.stringify(await session.call('brain_boot'))).not.toMatch(/Shipping|# Kernel/);
  });

  it.runIf(realBrain)('of the real brain loads the known bytes', async () => {
    const { agent } = await openBrain({}, { from: realBrain });
    expect(await boot(agent, { project: undefined })).toMatchObject({
      mode: 'SEMI+',
      total: { bytes: 28_258 },
    });
  });
});

describe('a halt', () => {
  it.each([
    ['is missing', null, 'missing'],
    ['lacks a section', constitution('1.0.0', [1, 2, 3, 5, 6, 7, 8]), 'section 4'],
    ['is at 1.1 without section 9', constitution('1.1.0', [1, 2, 3, 4, 5, 6, 7, 8]), 'section 9'],
    ['tries to turn the halt off', 'layer0_halt: false\n', 'incomplete'],
  ])(
    'stops boots, writes and runs when the constitution %s, until it is back',
    async (_name, text, cause) => {
      const flow = await openWorkflow(chain({}));
      await flow.start();
      await flow.change({ 'brain-constitution.md': text });
      expect((await flow.fork.read('overview')).halted).toContain(cause);
      expect(await flow.owner.read('health')).toMatchObject({ halted: true, status: 'halted' });
      const answers = [
        await boot(flow.agent),
        await flow.owner.write({ path: 'wiki/a.md', content: '' }),
        await flow.agent.act({ type: 'task.claim' }),
      ];
      expect(answers.map(({ code }) => code)).toEqual(['halted', 'halted', 'halted']);
      await flow.change({
        'brain-constitution.md': constitution('1.0.0', [1, 2, 3, 4, 5, 6, 7, 8]),
      });
      expect(await flow.finish()).toMatchObject({ ok: true });
    },
  );
});

it('offers the eight stock tools, whose failures are real errors', async () => {
  const { agent, owner, fork } = await openBrain({
    'profil/decisions/9-a.md': 'Older',
    'profil/decisions/10-b.md': 'Newer',
  });
  const { tools } = await agent.client.listTools();
  expect(tools.map(({ name }) => name.slice(6)).sort()).toEqual([
    'agents',
    'boot',
    'decisions',
    'focus',
    'search',
    'state',
    'workflows',
    'write',
  ]);
  expect((await agent.call('brain_decisions', { last: 1 })).content[0].text).toMatch(
    /10-b.md\n\nNewer$/,
  );
  expect((await owner.call('brain_decisions')).content[0].text).toContain('Newer');
  expect((await fork.call('brain_decisions')).content[0].text).not.toContain('Newer');
  expect((await agent.call('brain_state')).content[0].text).toContain(smallBrain['now.md']);
  expect(
    JSON.parse((await agent.call('brain_write', { path: 'now.md', content: 'x' })).content[0].text),
  ).toMatchObject({ ok: true, path: 'now.md' });
  expect((await agent.call('brain_agents', { name: 'nobody' })).isError).toBe(true);
});
