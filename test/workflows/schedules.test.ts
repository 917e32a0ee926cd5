import { describe, expect, it } from 'vitest';
import { smallBrain } from '../small-brain';
import { chain, openWorkflow } from '../workflow';
import { exampleBrain } from './served-brain';

const FILE = 'workflows/flow.yml';
const AUDIT = chain({ story_angle: 'Audit {{project}}' });
const NIGHTLY = 'schedule: 0 3 * * *\n';
const ON = { 'ambient/config.yml': 'schedules:\n  flow: true\n' };

async function open(text, files = {}) {
  const flow = await openWorkflow(text, { 'projets/blog.md': '# Blog\n', ...files });
  const card = async (who = flow.owner) => (await who.read('ambient')).workflows[0];
  return Object.assign(flow, {
    card,
    runner: await flow.as({ kind: 'runner' }),
    begin: (who, project?) => who.act({ type: 'run.start', workflow: 'flow', project }),
    set: async (schedule, who = flow.owner) =>
      who.act({
        type: 'workflow.schedule',
        workflow: 'flow',
        revision: (await card(who)).revision,
        schedule,
      }),
    alerts: async (who = flow.owner) =>
      (await who.read('inbox')).items.filter(({ kind }) => kind === 'schedule'),
  });
}

describe('the project of a workflow', () => {
  it.each(['project: shop', 'project: Shop', 'projects: [shop]', 'projet:\n  - shop'])(
    'is read from "%s", and gives way to the one that a run is given',
    async (line) => {
      const flow = await open(`${line}\n${AUDIT}`);
      for (const [given, project] of [
        [undefined, 'shop'],
        ['blog', 'blog'],
      ]) {
        await flow.begin(flow.owner, given);
        expect((await flow.claim()).packet.payload.context.task).toMatchObject({
          title: `Audit ${project}`,
          project,
        });
      }
    },
  );

  it('is never a folder or a command', async () => {
    const flow = await open(AUDIT);
    for (const value of ['/srv/shop', '~/shop', '..', '$(ls)', '[shop, a/b]', '{ path: shop }']) {
      await flow.change({ [FILE]: `project: ${value}\n${AUDIT}` });
      expect(await flow.card(), value).toMatchObject({
        status: 'invalid',
        diagnostics: [{ line: 1, message: expect.stringContaining('never a folder') }],
      });
    }
  });

  it.each([
    [AUDIT, /uses {{project}} and has no project/],
    [chain({ scope: 'projets/{{ project }}.md' }), /has no project/],
    [chain({ notes: ['See {{project}}'] }), /has no project/],
    ['for_each:\n  items: [a]\non_complete: "{{project}} is done"\n', /has no project/],
    [`project: gone\n${chain({})}`, /no project "gone"/],
    [`project: [shop, blog]\n${AUDIT}`, /several projects: shop, blog/],
  ])('must be there, whoever starts the run: %#', async (text, cause) => {
    const flow = await open(NIGHTLY + text, ON);
    for (const who of [flow.owner, flow.fork, flow.agent, flow.runner])
      expect((await flow.begin(who)).message).toMatch(cause);
    expect((await flow.owner.read('ambient')).runs).toEqual([]);
    expect(await flow.begin(flow.owner, 'shop')).toMatchObject({ ok: true });
  });
});

describe('a schedule', () => {
  it('is set and removed without touching the rest of the file', async () => {
    const text = `# Mine\n${AUDIT}`;
    const flow = await open(text);
    const when = { cron: '30 2 * * 1-5', timeZone: 'Asia/Tokyo' };
    expect(await flow.set({ ...when, projects: ['shop', 'blog'], on: true })).toMatchObject({
      ok: true,
    });
    expect(await flow.card()).toMatchObject({
      projects: ['shop', 'blog'],
      schedule: { ...when, on: true, obstacles: [], nextAt: '2026-03-22T17:30:00.000Z' },
    });
    await flow.set({ cron: when.cron, projects: ['blog'] });
    expect(flow.text(FILE)).toBe(`${text}schedule: "30 2 * * 1-5"\nproject: blog\n`);
    await flow.set(null);
    expect(flow.text(FILE)).toBe(`${text}project: blog\n`);
    await flow.set(when);
    expect((await flow.card()).schedule.on).toBe(false);
  });

  it('refuses what could not run, and changes nothing', async () => {
    const flow = await open(AUDIT);
    const cron = '0 3 * * *';
    for (const [schedule, cause] of [
      [{ cron: 'often' }, /not a cron pattern/],
      [{ cron: '0 3 31 2 *' }, /not a cron pattern/],
      [{ cron, timeZone: 'Mars/Olympus' }, /no such time zone/],
      [{ cron, projects: ['gone'] }, /no project "gone"/],
      [{ cron, on: true }, /starts no run.*has no project/],
    ])
      expect((await flow.set(schedule)).message).toMatch(cause);
    const stale = { workflow: 'flow', revision: 'old', schedule: { cron } };
    expect((await flow.owner.act({ type: 'workflow.schedule', ...stale })).code).toBe('conflict');
    expect(flow.text(FILE)).toBe(AUDIT);
    await flow.set({ cron });
    const turnOn = { type: 'ambient.switch', kind: 'schedule', id: 'flow', on: true };
    expect((await flow.owner.act(turnOn)).message).toMatch(/has no project/);
  });

  it('skips only the project whose run is under way', async () => {
    const flow = await open(`${NIGHTLY}project: [shop, blog]\n${AUDIT}`, {
      ...ON,
      'projets/other.md': '# Other\n',
    });
    const outcomes = [];
    for (const project of ['shop', 'shop', 'blog', 'other'])
      outcomes.push((await flow.begin(flow.runner, project)).code ?? 'started');
    expect(outcomes).toEqual(['started', 'conflict', 'started', 'conflict']);
  });

  it('tells the host beforehand of a project that has gone, until it is mended', async () => {
    const flow = await open(`${NIGHTLY}project: [shop, blog]\n${AUDIT}`, ON);
    expect(await flow.alerts()).toEqual([]);
    await flow.change({ 'projets/blog.md': null });
    const cause = expect.stringMatching(/no run for blog.*no project "blog"/);
    expect((await flow.card()).schedule).toMatchObject({
      obstacles: [cause],
      nextAt: expect.any(String),
    });
    expect(await flow.alerts()).toMatchObject([{ detail: cause, link: '/ambient?workflow=flow' }]);
    expect(await flow.alerts(flow.fork)).toEqual([]);
    expect((await flow.card(flow.fork)).schedule.obstacles).toEqual([]);
    await flow.set({ cron: '0 3 * * *', projects: ['shop'] });
    expect(await flow.alerts()).toEqual([]);

    await flow.change({ [FILE]: NIGHTLY + AUDIT });
    expect((await flow.card()).schedule.nextAt).toBeNull();
    await flow.change({ [FILE]: `schedule: often\n${AUDIT}` });
    expect(await flow.alerts()).toMatchObject([{ detail: expect.stringContaining('cron') }]);
  });

  it.each([true, false])(
    'that a fork aimed waits for the host (the brain has an owner: %s)',
    async (hasOwner) => {
      const compose = smallBrain['brain-compose.yml'];
      const flow = await open(`${NIGHTLY}project: shop\n${AUDIT}`, {
        ...ON,
        'brain-compose.yml': compose.replace('kerneluser: true', `kerneluser: ${hasOwner}`),
      });
      const claim = async () => (await flow.runner.act({ type: 'task.claim' })).task;
      await flow.begin(flow.runner, 'shop');
      expect(await claim()).not.toBeNull();

      const aimed = await flow.set({ cron: '0 3 * * *', projects: ['blog'] }, flow.fork);
      expect(aimed).toMatchObject({ ok: true });
      await flow.begin(flow.runner, 'blog');
      expect(await claim()).toBeNull();
      expect(await flow.question()).toMatchObject({ open: true, given: { project: 'blog' } });
      await flow.answer('approve');
      expect((await claim()).packet.payload.context.task.project).toBe('blog');
    },
  );

  it('is not turned on by a fork, nor set by an agent', async () => {
    const flow = await open(chain({}));
    expect((await flow.set({ cron: '0 3 * * *', on: true }, flow.fork)).code).toBe('forbidden');
    const { revision } = await flow.card();
    const action = { type: 'workflow.schedule', workflow: 'flow', revision, schedule: null };
    expect((await flow.agent.act(action)).code).toBe('forbidden');
    expect((await flow.card()).schedule).toBeNull();
  });

  it('starts one run for each project that it can, when it is served', async () => {
    const brain = exampleBrain({
      'workflows/flow.yml': `schedule: "* * * * * *"\nproject: [harbor, gone, ledgerline]\n${AUDIT}`,
      ...ON,
    });
    const { owner } = await brain.serve();
    const titles = async () =>
      (await owner.read('ambient?workflow=flow')).runs.map(({ title }) => title).sort();
    await expect
      .poll(titles)
      .toEqual([expect.stringMatching(/^harbor/), expect.stringMatching(/^ledgerline/)]);
  });
});
