import { randomUUID } from 'node:crypto';
import { expect, it } from 'vitest';
import { runLog } from '@/bench/brain';
import { makeBrain, startEngine } from '../brain';
import { transcriptOf } from '../transcript';
import { chain } from '../workflow';

const FOLDER = '../claude/projects';
const title = 'shop · Round the total';

it("makes a worker's session part of its run, when that is new, old or deleted", async () => {
  const brain = makeBrain({
    'workflows/flow.yml': chain({ story_angle: 'Round the total' }),
    'projets/shop.md': '# Shop\n',
    [`${FOLDER}/.keep`]: '',
  });
  const start = () => startEngine(brain, { transcripts: brain.at(FOLDER) });
  let cosmos = await start();
  const { run } = await cosmos.owner.act({ type: 'run.start', workflow: 'flow', project: 'shop' });
  // The project has no repository here, so the run's log is given the conversation by hand.
  const id = randomUUID();
  await cosmos.owner.act({ type: 'run.cancel', run });
  const log = `ambient/runs/${run}.jsonl`;
  const begun = { seq: 99, at: Date.now(), type: 'status', step: 0, text: '', conversation: id };
  await cosmos.change({ [log]: `${brain.text(log)}${JSON.stringify(begun)}\n` });

  for (const [session, prompt] of [
    [id, 'Do the task in this packet, within its scope.\n\n{}'],
    ['mine', 'Tidy the wiki'],
  ]) {
    const t = transcriptOf(session, { cwd: brain.dir, start: Date.now() });
    brain.put(`${FOLDER}/-work/${session}.jsonl`, t.prompt(prompt) + t.says('Done.'));
  }

  async function expectSession(shown: object, projects: (string | null)[]) {
    const { owner } = cosmos;
    await expect.poll(() => owner.attempt(`live/${id}`)).toMatchObject(shown);
    const live = () => owner.read('live?all=1');
    await expect.poll(live).toMatchObject({ sessions: [{ id: 'mine' }], page: { total: 1 } });
    const { usageBy } = await live();
    expect(new Set(usageBy.project.map(({ name }) => name))).toEqual(new Set(projects));
    const { entries } = await owner.read('journal');
    expect(entries.filter(({ kind }) => kind === 'session')).toHaveLength(1);
  }
  await expectSession({ title, project: 'shop', run }, ['shop', null]);
  expect((await cosmos.owner.read(`runs/${run}`)).sessions).toEqual([{ id, step: 0 }]);
  for (const other of [cosmos.fork, cosmos.agent])
    expect((await other.read(`runs/${run}`)).sessions).toEqual([]);

  await cosmos.engine.close();
  for (let index = 0; index < 260; index++)
    brain.put(`ambient/runs/zz-${index}.jsonl`, runLog(index, Date.now() + (index + 9) * 60_000));
  await (await start()).engine.close();
  cosmos = await start();
  await expectSession({ title, project: 'shop', run }, ['shop', null]);

  await cosmos.change({ [log]: null, [`ambient/runs/${run}.yml`]: null });
  await expectSession({ title: 'Session of a run’s worker', run: null }, [null]);
});
