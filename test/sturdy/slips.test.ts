import { describe, expect, it } from 'vitest';
import { marksKernel } from '@/lib/access/policy';
import { editFrontMatter } from '@/lib/base/markdown/edit-front-matter';
import { parseFrontMatter, parseSections } from '@/lib/base/markdown/markdown';
import { setValue } from '@/lib/base/yaml/edit';
import { parseYaml } from '@/lib/base/yaml/parse';
import { repairYaml } from '@/lib/base/yaml/repair';
import { parseAgent } from '@/lib/brain/agent';
import { readManifest } from '@/lib/brain/manifest';
import { openBrain } from '../brain';
import { agentFile } from '../small-brain';
import { chain, openWorkflow } from '../workflow';

const NOW = Date.parse('2026-03-22T12:00:00Z');
const open = (files) => openBrain(files, { now: () => NOW });
const health = async ({ owner }) => JSON.stringify(await owner.read('health'));

describe('a route', () => {
  const ends = 'from: orchestrator, to: debug';
  const routing = (...routes) => ({
    'profil/routing.yml': `routes:\n${routes.map((keys) => `  - { ${ends}, ${keys} }\n`).join('')}`,
  });

  it.each([
    [['enabled: non'], ''],
    [['enabled:false'], 'A space is missing'],
    [['enabled: flase'], 'must be true or false'],
    [['enable: false'], 'looks like'],
    [['disabled: true'], 'is not understood'],
    [['enabled false'], 'has no key'],
    [['signal: [RETURN]'], 'looks like'],
    [['enabled: false', 'enabled: true'], 'listed twice'],
  ])('with %j is off, until it is turned on', async (routes, cause) => {
    const flow = await openWorkflow(chain({}), routing(...routes));
    await flow.start();
    expect(await flow.claim()).toBeNull();
    expect(await health(flow)).toContain(cause);
    await flow.owner.act({ type: 'route.set', from: 'orchestrator', to: 'debug', enabled: true });
    expect(await flow.claim()).not.toBeNull();
  });

  it('outside the list is named', async () => {
    const brain = await open({ 'profil/routing.yml': `route:\n  - { ${ends}, enabled: false }\n` });
    expect(await health(brain)).toContain('This is in no route');
  });
});

it.each([
  [
    'ambient/authorisation-policy.yml',
    'rules: []',
    'Rename it to ambient/authorization-policy.yml',
  ],
  ['ambient/escalation_chain.yaml', 'chains: []', 'Rename it to ambient/escalation-chains.yml'],
  ['contexts/session-x.yml', 'L1_por: [now.md]', 'names no tier'],
  [
    'profil/routing.yml',
    'routes: [{ from: orchestrator, to: debug, signals: [SPWAN] }]',
    'is no signal',
  ],
])('names a slip in the name or the words of %s', async (path, text, cause) => {
  expect(await health(await open({ [path]: text }))).toContain(cause);
  expect(await health(await open({}))).not.toContain(cause);
});

describe('the authorization policy', () => {
  const policy = (text) => ({ 'ambient/authorization-policy.yml': text });
  const code = chain({ type: 'code', scope: './src/a.ts' });

  it.each([
    'rules:\n  - operation_pattern: “code”\n',
    'rules:\n  - operation_pattern: [test, code]\n',
    'rules:\n  - operation_pattern: "code: src/*"\n',
    'rules:\n  - operation_pattern: cdoe\n',
    'rules:\n  - { operation_pattern:code }\n',
    'rules:\n  - operation_patern: code\n',
    'rules:\n  - operation: code\n',
    'rules:\n  operation_pattern: code\n',
    'rules:\n  - operation_pattern: code\n    operation_pattern: test\n',
    'rules:\n  - operation_pattern: code\n      priority:1\n',
    'rule:\n  - operation_pattern: code\n',
    'règles:\n  - operation_pattern: code\n',
    'operation_pattern: code\n',
  ])('holds a step back when it reads %j', async (text) => {
    const flow = await openWorkflow(code, policy(text));
    await flow.start();
    expect(await flow.statuses()).toEqual(['gated']);
  });

  it('lets a step through that no rule covers', async () => {
    const flow = await openWorkflow(
      code,
      policy('project_id: x\nrules:\n  - operation_pattern: test\n'),
    );
    await flow.start();
    expect(await flow.statuses()).toEqual(['ready']);
  });

  it.each([
    ['approver: sam', '', true],
    ['approver: { chain_id: c }', '- chain_id: c\n  levels:\n    - approvers: sam\n', true],
    ['approver: { chain_id: c }', '- chain_id: c\n  levels:\n    - approvers: owner\n', false],
    ['approver: { chain_id: c }', '- chain_id: c\n  levels:\n    - aprovers: [owner]\n', false],
    ['approver: { chain_id: lost }', '', false],
    ['approver: { user: owner }', '', false],
    ['aprover: owner', '', false],
  ])('with %j and the chains %j, lets a fork approve: %s', async (approver, chains, allowed) => {
    const flow = await openWorkflow(code, {
      ...policy(`rules:\n  - operation_pattern: code\n    ${approver}\n`),
      'ambient/escalation-chains.yml': chains,
    });
    await flow.start(flow.fork);
    expect((await flow.answer('approve', {}, flow.fork)).ok).toBe(allowed);
  });
});

describe('a claim', () => {
  const claim = (lines) => `sess_id: a\nscope: wiki/\nopened_at: 2026-03-22T11:00Z\n${lines}\n`;
  const claimsOf = async ({ owner }) => (await owner.read('state')).claims;

  it.each([
    ['status: open', { active: true }, ''],
    ['status: done', { status: 'closed', active: false }, ''],
    ['status: “Terminé”', { status: 'closed', active: false }, ''],
    ['status: open\nclosed_at: 2026-03-22T11:30Z', { status: 'closed' }, 'has a closed_at'],
    ['status: open\nclosed_at: 2026-03-21T11:30Z', { active: true }, ''],
    ['status: paused\nexpires_at: 2026-02-22', { stale: true }, 'past its expiry'],
    ['status: paused\nexpires_at: 2026-03-22T11:30Z', { active: true }, ''],
    ['status: resting', { active: true }, 'status is not known'],
    ['stauts: closed', { active: true }, 'looks like'],
    ['ttl_hours: 0,5', { expiresAt: '2026-03-22T11:30:00.000Z' }, ''],
    ['ttl_hours: 30m', { expiresAt: '2026-03-22T11:30:00.000Z' }, ''],
    ['ttl_hours: long', { expiresAt: '2026-03-22T15:00:00.000Z' }, 'not a duration'],
  ])('with %j is read, or its slip is named', async (lines, expected, cause) => {
    const brain = await open({ 'claims/a.yml': claim(lines) });
    expect(await claimsOf(brain)).toMatchObject([expected]);
    expect(await health(brain)).toContain(cause);
  });

  it('with the id of another is named, and the file of that name counts', async () => {
    const brain = await open({
      'claims/a.yml': claim('status: closed'),
      'claims/b.yml': claim('status: open'),
    });
    expect(await claimsOf(brain)).toMatchObject([{ status: 'closed' }]);
    expect(await health(brain)).toContain('same id as claims/a.yml');
  });
});

it.each([
  ['file: wiki/guide.md\nexpires_at: 25/03/2025 14:00', 'has expired'],
  ['file: wiki/guide.md\nexpires_at: 03/04/2025 14:00', 'day or its month first'],
  ['file: wiki/guide.md\nexpire_at: 2025-03-25', 'looks like'],
  ['fichier: wiki/guide.md', 'names no file'],
])('says of the lock %j that it %s', async (text, cause) => {
  expect(await health(await open({ 'locks/a.lock': `holder: a\n${text}\n` }))).toContain(cause);
});

it.each([
  ['25 mars 2099 12:00 UTC', '2099-03-25T12:00:00.000Z'],
  ['03/04/2020', null],
])('keeps an old proposal that expires on %s', async (written, expiresAt) => {
  const text = `proposal:\n  pattern: x\n  created_at: 2020-01-01\n  expires_at: ${written}\n`;
  const { owner } = await open({ 'proposals/p.yml': text });
  const view = await owner.read('proposals');
  expect(view.proposals).toMatchObject([{ status: 'pending', expiresAt }]);
  const opened = await owner.read('proposals/p');
  expect(JSON.stringify(opened).includes('day or its month first')).toBe(expiresAt === null);
});

describe('front matter', () => {
  const agent = (text) => parseAgent({ path: 'agents/a.md', text });

  it.each(['<!-- generated\n by hand -->\n', '# Debug\n\n', 'Debug\n\n'])(
    'is read and edited under %j',
    (above) => {
      const text = above + agentFile('project');
      expect(agent(text)).toMatchObject({ zone: 'project', diagnostics: [] });
      expect(editFrontMatter(text, (yaml) => setValue(yaml, ['brain', 'scope'], 'personal'))).toBe(
        above + agentFile('personal'),
      );
    },
  );

  it('leaves the title above it a section, and a rule between paragraphs a rule', () => {
    expect(
      parseSections('# Title\n---\n# comment\nname: a\n---\n').map(({ title }) => title),
    ).toEqual(['Title']);
    expect(parseFrontMatter('# Title\n\n---\n\nNote: this is prose.\n\n---\n').bodyStart).toBe(0);
  });

  it('gives the whole of a description of several lines', () => {
    const text = agentFile('project', { head: 'description: |\n  Finds the cause\n  of a bug\n' });
    expect(agent(text).description).toBe('Finds the cause of a bug');
  });

  it.each([
    'brain:\n  scope: personel',
    'brain:\n  scope: personal\n  scope: project',
    'brain:\nscope: project',
    'brain:\n  scop: project',
  ])('puts an agent with %j in the kernel, and says so', (yaml) => {
    const { zone, diagnostics } = agent(`---\n${yaml}\n---\n`);
    expect(zone).toBe('kernel');
    expect(diagnostics.map(({ code }) => code)).toContain('unknown_zone');
  });

  it.each([
    'scope: “kernel”',
    'scope: kernel.',
    'scope: [kernel]',
    'scope: "\\x6b\\x65rnel"',
    'scope: kernal',
    'scope:kernel',
    'scop: kernel',
    'portée : noyau',
    'brain:\n  scope:kernel',
    'scope: kernel\nscope: project',
  ])('marks a note with %j as kernel', (yaml) =>
    expect(marksKernel(`---\n${yaml}\n---\n`)).toBe(true),
  );

  it.each([
    'scope: project',
    'scope: kernel/docs',
    'scope: project # not kernel',
    'title: The scope kernel',
  ])('does not mark a note with %j', (yaml) =>
    expect(marksKernel(`---\n${yaml}\n---\nscope: kernel\n`)).toBe(false),
  );
});

describe('a manifest', () => {
  it.each([
    ['LO:\n  - KERNEL.md', 1],
    ['L1-pro:\n  - now.md', 1],
    ['L1:\n  - now.md: where we were', 2],
    ['L2:\n  template: a.md\nextras: [b.md]', 3],
    ['L2:\n  fallbak: a.md', 2],
    ['context_target:\n  total_boot: 0.28', 2],
    ['tier_requierd: pro', 1],
  ])('with %j has its slip named on line %i', (text, line) => {
    expect(readManifest(text).document.problems).toMatchObject([{ line }]);
  });

  it('is read through curly quotes, and keeps a mistyped tier', () => {
    expect(readManifest('tier_requierd: “pro”\nL1:\n  - ‘now.md’\n')).toMatchObject({
      tierRequired: 'pro',
      entries: [{ file: 'now.md' }],
    });
  });
});

it('mends thousands of values and blocks in one file', () => {
  const text = Array.from({ length: 3000 }, (_, n) => `k${n}:\n  - a\n  note: when: ${n}\n`).join(
    '',
  );
  const mended = repairYaml(text, 'extras');
  expect(parseYaml(mended).problems).toEqual([]);
  expect(mended.endsWith('k2999:\n  extras:\n    - a\n  note: "when: 2999"\n')).toBe(true);
});

describe('schedules', () => {
  it('show their time zone, and the next time in it', async () => {
    const flow = await openWorkflow(`schedule: 0 9 * * *\ntimezone: Asia/Tokyo\n${chain({})}`, {
      'ambient/config.yml': 'schedules:\n  flow: oui\n',
    });
    expect((await flow.owner.read('ambient')).workflows[0].schedule).toMatchObject({
      timeZone: 'Asia/Tokyo',
      nextAt: '2026-03-23T00:00:00.000Z',
    });
    const runner = await flow.as({ kind: 'runner' });
    expect((await runner.read('agenda')).schedules).toMatchObject([{ timeZone: 'Asia/Tokyo' }]);
  });

  it('name a switch that cannot be read', async () => {
    expect(
      await health(await open({ 'ambient/config.yml': 'schedules:\n  flow: ture\n' })),
    ).toContain('so it is off');
  });

  it('go on making briefings after the clock is put back', async () => {
    const flow = await openWorkflow(chain({}));
    const runner = await flow.as({ kind: 'runner' });
    const year = 365 * 86_400;
    const nextDay = async () => {
      flow.pass(86_400);
      await runner.act({ type: 'ambient.tick' });
      return flow.owner.read('briefings');
    };
    flow.pass(year);
    await flow.owner.act({ type: 'briefing.schedule', on: true, time: '08:00', timeZone: 'UTC' });
    expect((await nextDay()).briefings).toHaveLength(1);
    flow.pass(-year);
    expect((await runner.read('agenda')).nextDeadline).toBeLessThan(flow.clock.now + 86_400_000);
    const { briefings, schedule } = await nextDay();
    expect(briefings).toHaveLength(2);
    expect(schedule.nextAt).toBe('2026-03-25T08:00:00.000Z');
  });
});
