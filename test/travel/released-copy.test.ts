import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { copyFolder } from '@/server/engine/copy-folder';
import { makeBrain, startEngine } from '../brain';
// A started run, and its copy's own state, as release 4194887 left them.
import released from './released-copy.json';

const [[logPath, log]] = Object.entries(released.brain);
const options = {
  now: () => JSON.parse(log.split('\n')[0]).at + 1000,
  suggested: { transcripts: '' },
};

function releasedCopy(others = 0) {
  const brain = makeBrain(released.brain);
  const folder = copyFolder(brain.home, fs.realpathSync(brain.dir));
  fs.mkdirSync(`${folder}/kept`, { recursive: true });
  for (const [path, text] of Object.entries(released.copy))
    fs.writeFileSync(`${folder}/${path}`, text);
  for (let index = 0; index < others; index++)
    fs.writeFileSync(`${folder}/kept/f${index}.json`, 'Damaged');
  return { brain, folder };
}

test('a released copy keeps its settings and its run, during the migration and after it', async () => {
  const { brain, folder } = releasedCopy(1000);
  const { owner } = await startEngine(brain, options);
  expect(await owner.read('settings')).toMatchObject({ answerPermissions: true });
  expect(await owner.read('ambient')).toMatchObject({ held: [], runs: [{ status: 'waiting' }] });
  await expect.poll(() => fs.existsSync(`${folder}/kept`), { timeout: 10_000 }).toBe(false);
  expect((await (await startEngine(brain, options)).owner.read('ambient')).held).toEqual([]);
});

test('a migrated mark still tells that a log went backwards', async () => {
  const { brain } = releasedCopy();
  brain.put(logPath, `${log.split('\n')[0]}\n`);
  const { owner } = await startEngine(brain, options);
  expect((await owner.read('ambient')).held).toMatchObject([{ hold: 'rewound' }]);
});

test('the marks are read from their files while the store cannot be written', async () => {
  const { brain, folder } = releasedCopy();
  fs.mkdirSync(`${folder}/archive.sqlite`);
  expect((await (await startEngine(brain, options)).owner.read('ambient')).held).toEqual([]);
  expect(fs.readdirSync(`${folder}/kept`)).toHaveLength(1);
});
