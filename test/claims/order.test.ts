import { utimesSync } from 'node:fs';
import { expect, it } from 'vitest';
import { makeBrain, startEngine } from '../brain';

const NOW = Date.parse('2026-03-22T12:00:00Z');
const claim = (id, status, opened, rest = '') => [
  `claims/${id}.yml`,
  `sess_id: ${id}\nstatus: ${status}\nscope: wiki/${id}.md\nopened_at: 2026-03-22T${opened}Z\n${rest}`,
];

async function stateOf(claims, savedAt = {}) {
  const brain = makeBrain(Object.fromEntries(claims));
  for (const [id, time] of Object.entries(savedAt))
    utimesSync(brain.at(`claims/${id}.yml`), new Date(time), new Date(time));
  const { owner, fork } = await startEngine(brain, { now: () => NOW });
  return Promise.all([owner, fork].map((session) => session.read('state')));
}

it('lets no number of stale claims hide a live one, or one that has just ended', async () => {
  const states = await stateOf(
    [
      ...Array.from({ length: 120 }, (_, n) => claim(`old${n}`, 'stale', '11:00')),
      claim('live', 'open', '10:00'),
      claim('asks', 'waiting_human', '09:00'),
      claim('shut', 'closed', '08:00'),
      claim('broke', 'failed', '08:00', 'closed_at: 2026-03-22T11:30Z\n'),
    ],
    { shut: '2026-03-22T11:45Z' },
  );
  for (const { claims, recent } of states) {
    expect(claims.slice(0, 2).map(({ id }) => id)).toEqual(['asks', 'live']);
    expect(recent.slice(0, 3)).toMatchObject([
      { id: 'shut', ended: true, at: '2026-03-22T11:45:00.000Z' },
      { id: 'broke', ended: true, status: 'failed' },
      { ended: false },
    ]);
  }
});

it.for(['parent_sess', 'parent_satellite'])(
  'takes no child by %s for the active session',
  async (key) => {
    const states = await stateOf([
      claim('main', 'open', '10:00'),
      claim('child', 'open', '11:00', `${key}: main\n`),
    ]);
    expect(states.map(({ activeSession }) => activeSession)).toEqual(['main', 'main']);
  },
);

it("takes a file's time for an old claim's end, unless it may be that of a clone", async () => {
  const old = 'status: closed\nopened_at: 2020-01-01T10:00Z\n';
  const brain = makeBrain({ 'claims/cloned.yml': old });
  const { owner, engine } = await startEngine(brain);
  brain.put('claims/edited.yml', old);
  const soon = new Date((Math.floor(Date.now() / 1000) + 2) * 1000);
  utimesSync(brain.at('claims/edited.yml'), soon, soon);
  await engine.rescan();
  expect((await owner.read('state')).recent).toMatchObject([
    { id: 'edited', at: soon.toISOString() },
    { id: 'cloned', at: '2020-01-01T10:00:00.000Z' },
  ]);
});
