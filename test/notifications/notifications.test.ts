import { describe, expect, it } from 'vitest';
import { openBrain } from '../brain';
import { smallBrain } from '../small-brain';
import { chain, openWorkflow } from '../workflow';

const listed = async (session) => (await session.read('notifications')).notifications;
const kinds = async (session) => (await listed(session)).map(({ kind }) => kind);

describe('notifications', () => {
  it('follow a question, a failure, a proposal near its end and a health failure', async () => {
    const flow = await openWorkflow(chain({ gate: 'human' }));
    await flow.start();
    expect(await listed(flow.owner)).toMatchObject([
      { kind: 'question', text: expect.stringContaining('flow'), awaits: true },
    ]);
    await flow.answer('reject');
    await flow.agent.act({
      type: 'proposal.create',
      pattern: 'Typos',
      file: 'wiki/a.md',
      content: 'x',
    });
    expect(await kinds(flow.owner)).toEqual(['proposal', 'run_failed']);
    flow.pass(61 * 3600);
    await flow.change({ 'profil/capital.md': `ghp_${'a1B2c3'.repeat(6)}` });
    expect(await kinds(flow.owner)).toEqual(['proposal_expiring', 'health', 'run_failed']);
    expect(await kinds(flow.fork)).toEqual(['proposal_expiring', 'run_failed']);
  });

  it('await only who can decide, and reach a read-only link of theirs', async () => {
    const flow = await openWorkflow(chain({ gate: 'human' }));
    await flow.start();
    await flow.agent.act({
      type: 'proposal.create',
      pattern: 'Typos',
      file: 'wiki/a.md',
      content: 'x',
    });
    const wall = await flow.as({ kind: 'owner', readOnly: true });
    expect([await kinds(wall), await kinds(flow.fork)]).toEqual([
      ['question', 'proposal'],
      ['proposal'],
    ]);
    await flow.start(flow.fork);
    expect(await kinds(flow.fork)).toEqual(['question', 'proposal']);
  });

  it('group a burst, and are read by each person apart, across a restart', async () => {
    const flow = await openWorkflow(chain({}));
    for (let run = 0; run < 4; run++) {
      await flow.start();
      await flow.finish();
    }
    const [burst, ...others] = await listed(flow.owner);
    expect([burst.text.slice(0, 23), others]).toEqual(['4 runs of flow finished', []]);
    await flow.owner.act({ type: 'notifications.read', ids: burst.ids });
    await flow.restart();
    expect([
      (await flow.owner.read('notifications')).unread,
      (await flow.fork.read('notifications')).unread,
    ]).toEqual([0, 1]);
  });
});

describe('briefings', () => {
  it('come at the time of their zone, and once after days of sleep', async () => {
    const flow = await openWorkflow(chain({}));
    await flow.owner.act({
      type: 'briefing.schedule',
      on: true,
      time: '08:00',
      timeZone: 'Asia/Tokyo',
    });
    expect((await flow.owner.read('briefings')).schedule.nextAt).toBe('2026-03-22T23:00:00.000Z');
    await flow.start();
    await flow.finish();
    flow.pass(3600 * 12);
    await flow.agent.act({ type: 'ambient.tick' });
    const lines = (await flow.owner.read('briefings')).briefings[0].sections.flatMap(
      (section) => section.lines,
    );
    expect(lines).toEqual(
      expect.arrayContaining(['1 run of flow succeeded.', 'The démo.', 'No failure.']),
    );
    flow.pass(86_400 * 5);
    for (let tick = 0; tick < 3; tick++) await flow.agent.act({ type: 'ambient.tick' });
    expect((await flow.owner.read('briefings')).briefings).toHaveLength(2);
    expect(
      await flow.owner.act({
        type: 'briefing.schedule',
        on: true,
        time: '08:00',
        timeZone: 'Mars/Base',
      }),
    ).toMatchObject({ code: 'invalid' });
  });
});

it('locks briefings, distillation and Telegram below their tier, and names it', async () => {
  const { fork, owner, as, change } = await openBrain();
  for (const type of ['briefing.create', 'distill.start']) {
    expect(await fork.act({ type })).toMatchObject({
      code: 'forbidden',
      message: expect.stringContaining('the pro tier'),
    });
  }
  await owner.act({ type: 'tier.set', tier: 'pro' });
  expect(await fork.act({ type: 'briefing.create' })).toMatchObject({ ok: true });
  expect([
    (await fork.read('distillation')).locked,
    (await owner.read('briefings')).briefings,
  ]).toEqual([null, []]);

  await owner.act({ type: 'tier.set', tier: 'free' });
  await change({
    'brain-compose.yml': smallBrain['brain-compose.yml'].replace(
      'kerneluser: true',
      'kerneluser: false',
    ),
  });
  const telegram = await as({ kind: 'owner', viaTelegram: true });
  for (const answer of [
    await telegram.attempt('notifications'),
    await telegram.act({ type: 'ambient.tick' }),
  ]) {
    expect(answer.message).toContain('Telegram needs the pro tier');
  }
});
