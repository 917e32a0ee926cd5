import Database from 'libsql';
import { expect, it, vi } from 'vitest';
import { runLog } from '@/bench/brain';
import { fromColumns } from '@/server/engine/files/columns';
import { makeBrain, startEngine } from '../brain';

vi.mock('@/server/engine/files/columns', { spy: true });

/** Five pages of each kind, beside the 50 that are not settled. */
const COUNT = 5 * 256 + 50;
const at = (index) => Date.UTC(2020, 0, 1 + index);
const idOf = (index) => `old-${1000 + index}`;

/** The two oldest runs are of another workflow, had the same error, and hold the highest tokens. */
function logOf(index) {
  if (index >= 2) return runLog(index, at(index));
  return runLog(9000 + index, at(index))
    .replace('"id":"sweep"', '"id":"rare"')
    .replace(/"text":"Done."(?=[^\n]*"status":"ok")/, '"text":"The disk is full"')
    .replace('"status":"ok"', '"status":"error"');
}

/** A brain that one engine has opened and closed. Each claim is both a file and a row. */
async function secondStart() {
  const brain = makeBrain({
    'workflows/quick.yml': 'chain:\n  - { step: 1, agents: [debug] }\n',
    'ambient/config.yml': 'agents:\n  pattern-scribe: true\n',
  });
  const database = new Database(brain.at('brain.db'));
  database.exec('CREATE TABLE claims (sess_id PRIMARY KEY, status, opened_at); BEGIN');
  for (let index = 0; index < COUNT; index++) {
    const [id, time] = [idOf(index), new Date(at(index)).toISOString()];
    brain.put(`ambient/runs/${id}.jsonl`, logOf(index));
    brain.put(`claims/${id}.yml`, `status: closed\nopened_at: ${time}\nstory_angle: Tale ${id}\n`);
    database.exec(`INSERT INTO claims VALUES ('${id}', 'closed', '${time}')`);
  }
  database.exec('COMMIT');
  database.close();
  await (await startEngine(brain)).engine.close();
  fromColumns.mockClear();
  return startEngine(brain);
}

it('loads only the summaries that are shown, and still knows the others', async () => {
  const { owner, agent } = await secondStart();
  const pagesRead = () => fromColumns.mock.calls.length;
  for (const view of [
    'overview',
    'notifications',
    'graph',
    'activity',
    'health',
    'journal?day=2023-08-01',
  ])
    await owner.read(view);
  const [board, state] = [await owner.read('ambient'), await owner.read('state')];
  expect([board.page.total, state.page.total]).toEqual([COUNT, COUNT]);
  expect(state.claims.at(-1).story).toBe(`Tale ${state.claims.at(-1).id}`);
  expect(pagesRead()).toBe(2);

  const rare = await owner.read('ambient?workflow=rare');
  expect(rare.runs.map(({ id }) => id)).toEqual([idOf(1), idOf(0)]);
  expect((await owner.read(`state?offset=${COUNT - 1}`)).claims).toMatchObject([
    { story: `Tale ${idOf(0)}` },
  ]);
  expect(pagesRead()).toBe(4);

  await owner.act({ type: 'run.start', workflow: 'quick' });
  expect((await agent.act({ type: 'task.claim' })).task.token).toBeGreaterThan(9002);
  await owner.act({ type: 'scribe.scan' });
  expect((await owner.read('proposals')).proposals).toMatchObject([
    { pattern: expect.stringContaining('The disk is full') },
  ]);
});
