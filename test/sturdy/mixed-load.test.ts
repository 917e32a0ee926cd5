import { renameSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { makeBrain, startEngine } from '../brain';
import { agentFile } from '../small-brain';
import { openTab } from './browser-client';
import { chance } from './chance';
import { freePort, serveBrain } from './served';

const LOGS = ['wiki/one.md', 'wiki/two.md'];
const VIEWS = ['graph', 'history', 'files/now.md', ...LOGS.map((path) => `files/${path}`)];

/** Adds lines to what the tab shows, however stale that is, and edits routes, until told to stop. */
async function keepWriting(tab, name, dice, load) {
  for (let count = 0; !load.over; count++) {
    const path = dice.pick(LOGS);
    const file = tab.shown(`files/${path}`);
    const line = `${name} ${count}`;
    const route = { type: 'route.set', from: 'debug', to: 'review', enabled: dice.below(2) === 0 };
    const isLine = file && dice.below(4) > 0;
    const result = await tab.write(
      isLine
        ? { path, revision: file.revision, content: `${file.content}${line}\n` }
        : { action: route },
    );
    if (result.change) load.changes.push(result.change);
    if (!result.ok) expect(result.code, result.message).toMatch(/conflict|unavailable/);
    if (isLine) load.lines[result.ok ? 'confirmed' : result.code].push(line);
    await sleep(dice.below(30));
  }
}

it('ends with every tab equal to the disk, and every confirmed write on it', async () => {
  const brain = makeBrain(Object.fromEntries(LOGS.map((path) => [path, ''])));
  const args = ['--port', String(await freePort())];
  let server = await serveBrain(brain, { args });
  const tabs = ['owner', 'owner', 'fork'].map((role) => openTab(server.links[role]));
  for (const tab of tabs) ['overview', ...VIEWS].forEach(tab.watch);

  const load = {
    over: false,
    changes: [],
    lines: { confirmed: [], conflict: [], unavailable: [] },
  };
  const writers = tabs.map((tab, index) =>
    keepWriting(tab, `tab${index}`, chance(index + 1), load),
  );
  const dice = chance(100);
  const mishaps = [
    () => dice.pick(tabs).dropSocket(),
    () => dice.pick(tabs).loseReply(),
    (turn) => brain.put(`agents/extra-${turn % 3}.md`, dice.pick([agentFile('project'), null])),
    (turn) => {
      brain.put('now.tmp', `Turn ${turn}\n`);
      renameSync(brain.at('now.tmp'), brain.at('now.md'));
    },
  ];
  for (let turn = 1; turn <= 40; turn++) {
    await expect.poll(() => load.changes.length).toBeGreaterThan(turn * 2);
    dice.pick(mishaps)(turn);
    if (turn % 13 !== 0) continue;
    await server.stop(turn === 26 ? 'SIGTERM' : 'SIGKILL');
    mishaps.at(-1)(-turn);
    server = await serveBrain(brain, { args });
  }
  load.over = true;
  await Promise.all(writers);

  const lines = LOGS.flatMap((path) => brain.text(path).split('\n')).filter(Boolean);
  const certain = lines.filter((line) => !load.lines.unavailable.includes(line));
  expect(load.lines.confirmed.length).toBeGreaterThan(10);
  expect(certain.sort()).toEqual(load.lines.confirmed.sort());
  for (const change of load.changes) expect(brain.text('.cosmos/audit.jsonl')).toContain(change);

  const disk = await startEngine(brain);
  for (const tab of tabs) {
    const reader = await disk.as(tab.shown('overview').principal);
    for (const view of VIEWS)
      await expect.poll(() => tab.shown(view)).toEqual(await reader.read(view));
    await expect.poll(tab.status).toBe('live');
  }
});
