import { describe, expect, it } from 'vitest';
import { NO_CHANGE } from '@/lib/brain/plan';
import { openBrain } from '../brain';
import { smallBrain } from '../small-brain';
import { chain } from '../workflow';

const SCHEDULED = `schedule: "0 9 * * *"\n${chain({})}`;
const FOOTPRINT = 'profil/session-footprint.md';
const route = (fields) => ({
  type: 'route.set',
  from: 'debug',
  to: 'review',
  enabled: true,
  ...fields,
});
const briefing = (on, time) => ({ type: 'briefing.schedule', on, time, timeZone: 'UTC' });
const schedule = { type: 'ambient.switch', kind: 'schedule', id: 'flow', on: true };

describe('a write that changes nothing', () => {
  it.for([
    { action: route({ enabled: false }) },
    { action: route({ signals: ['spawn'] }) },
    { action: briefing(true, '08:00') },
    { action: schedule },
    { action: { type: 'footprint.set', session: 'work', percent: 40 } },
    { action: { type: 'scribe.set', error: 5 } },

    { path: 'wiki/a.md', content: 'a\n' },
  ])('says so when %j is repeated', async (request) => {
    const { owner, snapshot } = await openBrain({ 'workflows/flow.yml': SCHEDULED });
    expect(await owner.write({ ...request, dryRun: true })).toMatchObject({ undoable: true });
    expect(await owner.write(request)).toMatchObject({ change: expect.any(String) });
    const before = snapshot();
    for (const dryRun of [true, false]) {
      expect(await owner.write({ ...request, dryRun })).toMatchObject({
        ...NO_CHANGE,
        change: null,
        undoable: false,
      });
    }
    expect(snapshot()).toEqual(before);
  });

  it.for([
    route({}),
    { ...schedule, on: false },
    { type: 'footprint.set', session: 'work', percent: null },
  ])('makes no file to hold the default, for %j', async (action) => {
    const { owner } = await openBrain({ 'workflows/flow.yml': SCHEDULED });
    expect(await owner.act(action)).toMatchObject({ ...NO_CHANGE, change: null });
  });
});

it.for([
  [
    [route({ signals: ['SPAWN'] }), 'Narrowed'],
    [route({ signals: ['RETURN'] }), 'Changed the signals of'],
    [route({ signals: ['RETURN', 'SPAWN'] }), 'Widened'],
    [route({ enabled: false }), 'Turned off'],
    [route({ signals: ['SPAWN'] }), 'Turned on'],
    [route({ signals: null }), 'Widened'],
  ],
  [
    [briefing(false, '07:00'), "Set the briefing's time to 07:00. It stays off"],
    [briefing(true, '07:00'), 'Scheduled the briefing for 07:00'],
    [briefing(false, '07:00'), 'Turned off'],
  ],
])('words a change by what was there before (%#)', async (steps) => {
  const { owner } = await openBrain();
  for (const [action, words] of steps) expect((await owner.act(action)).summary).toContain(words);
});

it('answers a dry run with the first answer, under the key of a write that was made', async () => {
  const { owner } = await openBrain();
  const request = { path: 'wiki/a.md', content: 'a\n', revision: 'absent', key: 'k' };
  const first = await owner.write(request);
  expect(await owner.write({ ...request, dryRun: true })).toEqual(first);
  expect(await owner.write({ ...request, key: 'other', dryRun: true })).toMatchObject({
    code: 'conflict',
  });
});

describe('what is kept by name', () => {
  const isOn = async (session) => (await session.read('ambient')).workflows[0].schedule.on;

  it.for(['owner', 'fork'])('goes with a workflow that the %s deletes', async (who) => {
    const brain = await openBrain({ 'workflows/flow.yml': SCHEDULED });
    await brain.owner.act(schedule);
    expect(await isOn(brain.owner)).toBe(true);
    const [{ revision }] = (await brain[who].read('ambient')).workflows;
    const { change } = await brain[who].act({
      type: 'workflow.delete',
      workflow: 'flow',
      revision,
    });
    await brain.change({ 'workflows/flow.yml': SCHEDULED });
    expect(await isOn(brain.owner)).toBe(false);
    await brain.change({ 'workflows/flow.yml': null });
    expect(await brain[who].act({ type: 'history.undo', change })).toMatchObject({ ok: true });
    // A fork may not turn a schedule on, not even by an undo.
    expect(await isOn(brain.owner)).toBe(who === 'owner');
  });

  it('is not inherited from a workflow that was deleted on disk', async () => {
    const { owner } = await openBrain({ 'ambient/config.yml': 'schedules:\n  flow: true\n' });
    await owner.write({ path: 'workflows/flow.yml', content: SCHEDULED });
    expect(await isOn(owner)).toBe(false);
  });

  it.for([
    '---\nsessions:\n  Work: 41\n  audit: 12\n---\n',
    '| session | most |\n|-|-|\n| `work` | 41% |\n| audit | 12% |\n',
  ])('goes with a session, from %j', async (settings) => {
    const { owner, text } = await openBrain({ [FOOTPRINT]: settings });
    const { revision, threshold } = await owner.read('sessions/work');
    expect(threshold.percent).toBe(41);
    await owner.act({ type: 'session.delete', session: 'work', revision });
    await owner.act({ type: 'session.create', session: 'work' });
    expect((await owner.read('sessions/work')).threshold.source).toBe('default');
    expect(text(FOOTPRINT)).toContain('audit');
  });
});

describe('the effects of a tier', () => {
  async function effects(tier, value, compose = smallBrain['brain-compose.yml']) {
    const { owner } = await openBrain({ 'brain-compose.yml': compose });
    const { revision } = await owner.read('gates');
    const answer = await owner.act(
      { type: 'gates.set', revision, tier, field: 'agents', value },
      { dryRun: true },
    );
    return answer.effects.map(({ tone, text }) => `${tone}: ${text}`);
  }

  it('promise a fork no personal agent', async () => {
    const compose = smallBrain['brain-compose.yml'].replace('      - diary\n', '');
    expect(await effects('pro', ['ship', 'warden', 'diary'], compose)).toEqual([
      'info: pro gains warden',
      'warn: pro lists diary, but no fork gets a personal agent',
    ]);
  });

  it('warn that the agents stay when "All" is unticked', async () => {
    expect(await effects('full', ['warden'])).toEqual([
      expect.stringMatching(/^warn: full keeps 6 agents.*listed by name/),
    ]);
  });

  it('name the tier that "All" is inherited from', async () => {
    const compose =
      'feature_sets:\n  free:\n    agents: "*"\n  pro:\n    extends: free\n    agents: [ship]\n';
    const { owner } = await openBrain({ 'brain-compose.yml': `kerneluser: true\n${compose}` });
    expect((await owner.read('gates')).tiers[1].inherited.agents).toMatchObject({ debug: 'free' });
    expect(await effects('pro', [], `kerneluser: true\n${compose}`)).toEqual([
      'warn: pro keeps ship, through the tier that it extends',
    ]);
  });
});

it('offers to delete a workflow only to whoever can', async () => {
  const chain = (agent) => `chain:\n  - { step: 1, agents: [${agent}] }\n`;
  const { owner, fork } = await openBrain({
    'workflows/mixed.yml': `${chain('debug')}  - { step: 2, agents: [diary] }\n`,
    'workflows/open.yml': chain('debug'),
  });
  async function offered(session) {
    const { workflows } = await session.read('ambient');
    for (const { id, revision, deletable } of workflows) {
      const action = { type: 'workflow.delete', workflow: id, revision };
      expect(await session.act(action, { dryRun: true }), id).toMatchObject({ ok: deletable });
    }
    return Object.fromEntries(workflows.map(({ id, deletable }) => [id, deletable]));
  }
  expect(await offered(owner)).toMatchObject({ mixed: true, open: true });
  expect(await offered(fork)).toMatchObject({ mixed: false, open: true });
});
