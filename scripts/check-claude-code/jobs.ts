import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { BRAIN_FILES, makeNodeShop, OFFLINE_NPM, ROUND, workersMoves } from '@/test/jobs/node-shop';
import { threeTodos } from '@/test/jobs/three-todos';
import { holdableStages } from '@/test/stand-ins/stages';
import { ownerOnPhone } from './phone';
import { bash, serveRuns } from './runs';
import type { Trial } from './trial';

/** An owner gives three to-dos of a Node project to Claude Code, and lands them from a phone. */
export async function giveThreeTodos(trial: Trial, { killed }: { killed: boolean }) {
  const { root, brain, model, env } = trial;
  for (const [file, text] of Object.entries(BRAIN_FILES)) {
    mkdirSync(path.dirname(path.join(brain, file)), { recursive: true });
    writeFileSync(path.join(brain, file), text);
  }
  symlinkSync(process.execPath, `${root}/bin/node`);
  const stages = holdableStages(`${root}/bin`, `${root}/stages`);
  const shop = makeNodeShop(trial.project, Object.assign(env, OFFLINE_NPM));
  for (const [word, moves] of Object.entries(workersMoves()))
    model.subagents[JSON.stringify(word).slice(1, -1)] = moves.map((move) =>
      'tool' in move ? move : { tool: 'StructuredOutput', input: move },
    );

  const flags = ['--executor', 'claude-code', '--project', `shop=${shop.dir}`];
  let cosmos = await serveRuns(trial, ...flags);
  async function crash(meanwhile: () => unknown) {
    cosmos.server.kill('SIGKILL');
    await once(cosmos.server, 'exit');
    await meanwhile();
    cosmos = await serveRuns(trial, ...flags, '--port', new URL(cosmos.link).port);
  }
  async function runs() {
    const listed = (await cosmos.owner.read('ambient')).runs;
    return Promise.all(listed.map(({ id }) => cosmos.read(id)));
  }
  const owner = await ownerOnPhone(trial, cosmos.link);
  await threeTodos({ brain, shop, stages, owner, runs, crash: killed ? crash : undefined });

  const heard = model.heard.join('\n');
  assert.match(heard, /Prices are in euros/);
  if (!killed) assert.match(heard, /ok round\.js/, 'The tests ran in the folder of the worker.');
  assert.match(heard, /with the key •••.*102 == 120/);
  assert.match(heard, /no conflict marker: cart\.js.*<<<<<<< /);
  assert.deepEqual(Object.values(model.subagents).flat(), []);

  // The folder has gone with the landing, and the conversation must go on in a new one.
  const { id: run = '' } = (await runs()).find(({ title }) => title.endsWith(ROUND)) ?? {};
  const longer = 'npm test && echo more';
  model.subagents = {};
  model.moves = [bash('npm test'), bash(longer)];
  await cosmos.act({ type: 'run.intervene', run, note: 'Test it once more.' });
  assert.equal((await cosmos.question(run)).text, longer);
  assert.match(model.heard.at(-1) ?? '', /The total is rounded.*Test it once more.*ok empty\.js/);
}
