import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { HOOK_METHOD, hookAnswerSchema } from '@/lib/contract/hook';
import { copyFolder } from '@/server/engine/copy-folder';
import { migrateSessions } from '@/server/engine/sources/transcripts/migrate-sessions';
import { Connection } from '@/server/store/connection';
import { makeBrain } from '../brain';
import { makeScratch } from '../cli';
import { transcriptOf } from '../transcript';
import { file, FOLDER, follow } from './following';
import released from './released-sessions.json';

const output = ({ usage }) => usage.output;
const folderOf = (brain) => copyFolder(brain.home, realpathSync(brain.dir));

it('migrates what the last release stored, with the sessions whose transcripts are deleted', async () => {
  const brain = makeBrain({ 'agent-memory/debug/soul.md': '# Soul\n' });
  mkdirSync(folderOf(brain), { recursive: true });
  for (const [name, text] of Object.entries(released.files))
    writeFileSync(join(folderOf(brain), name), text.replaceAll(released.folder, brain.at(FOLDER)));
  brain.put(`${FOLDER}/p/other.jsonl`, transcriptOf('other').says('Read afresh.'));
  await (await follow(brain)).engine.close();
  expect(readdirSync(folderOf(brain)).filter((name) => /^(sessions|hooks)\./.test(name))).toEqual(
    [],
  );

  const { owner, agent, each } = await follow(brain);
  expect(await each(output)).toEqual({ deleted: 250, kept: 200, other: 50 });
  expect(await owner.read('live/deleted')).toMatchObject({
    title: 'Fix the deleted café',
    transcript: 'gone',
    project: 'shop',
    costUsd: 0.25,
    bootTokens: 200,
    agents: ['debug'],
    edits: [{ path: '/work/shop/deleted.js' }],
    subagents: [{ title: 'Check' }],
    context: { window: 500_000, reported: true },
  });
  const stop = (session_id) =>
    agent.client.request(
      { method: HOOK_METHOD, params: { session_id, hook_event_name: 'Stop' } },
      hookAnswerSchema,
    );
  expect((await stop('kept')).output).toEqual({});
  expect((await stop('deleted')).output).toMatchObject({ decision: 'block' });
});

it('loses at most one transcript of the old index to any flipped bit', () => {
  const scratch = makeScratch();
  onTestFinished(scratch.remove);
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const path = join(scratch.dir, 'sessions.jsonl');
  function migrated(bytes: Buffer): string[] {
    const kept: string[] = [];
    writeFileSync(path, bytes);
    Array.from(
      migrateSessions(path, {
        keep: (records) => kept.push(...records.map((each) => JSON.stringify(each))),
      }),
    );
    expect(existsSync(path)).toBe(false);
    return kept;
  }
  const bytes = Buffer.from(released.files['sessions.jsonl']);
  const whole = migrated(bytes);
  expect(whole).toHaveLength(4);
  fc.assert(
    fc.property(fc.nat(bytes.length - 1), fc.nat(7), (at, bit) => {
      const damaged = Buffer.from(bytes);
      damaged[at]! ^= 1 << bit;
      expect(
        migrated(damaged).filter((each) => whole.includes(each)).length,
      ).toBeGreaterThanOrEqual(3);
    }),
    { seed: 21, numRuns: 500 },
  );
  const copy = readdirSync(scratch.dir).find((name) => name.endsWith('.unread')) ?? '';
  expect(readFileSync(join(scratch.dir, copy))).toHaveLength(bytes.length);
});

it('loses only its own session to a damaged row', async () => {
  const brain = makeBrain();
  for (const id of ['s1', 's2']) brain.put(file(id), transcriptOf(id).says('Hello.'));
  await (await follow(brain)).engine.close();
  rmSync(brain.at(FOLDER), { recursive: true });
  const archive = new Connection(join(folderOf(brain), 'archive.sqlite'));
  archive.run("UPDATE sessions SET outline = CAST(x'ff' AS TEXT) || outline WHERE id = 's1'", []);
  archive.close();
  expect(await (await follow(brain)).each(output)).toEqual({ s2: 50 });
});

it('counts each line once when two servers follow one folder', async () => {
  const brain = makeBrain();
  const t = transcriptOf('s1');
  brain.put(file('s1'), t.says('One.'));
  const servers = [await follow(brain), await follow(brain)];
  for (let replies = 2; replies <= 5; replies++) {
    servers[0].append('s1', t.says('More.'));
    for (const { each } of servers)
      await expect.poll(() => each(output)).toEqual({ s1: 50 * replies });
  }
});

it('shows the sessions of the folder that is followed, and those of another when it is followed again', async () => {
  const brain = makeBrain();
  brain.put(file('here'), transcriptOf('here').says('Hello.'));
  brain.put(`${FOLDER}-old/p/there.jsonl`, transcriptOf('there').says('Hello.'));
  const shown = async (folder) => {
    const { each, engine } = await follow(brain, { transcripts: brain.at(folder) });
    const ids = Object.keys(await each(output));
    await engine.close();
    return ids;
  };
  expect(await shown(`${FOLDER}-old`)).toEqual(['there']);
  brain.put(`${FOLDER}-old/p/there.jsonl`, null);
  expect(await shown(FOLDER)).toEqual(['here']);
  expect(await shown(`${FOLDER}-old`)).toEqual(['there']);
});

it('counts a past session once when it is resumed', async () => {
  const brain = makeBrain();
  for (const id of ['s1', 's2'])
    brain.put(
      file(id),
      transcriptOf(id, { cwd: brain.dir, start: Date.parse('2026-03-20') }).says('One.'),
    );
  const { live, append } = await follow(brain);
  expect(await live()).toMatchObject({
    counts: { ended: 2 },
    usageBy: { type: [{ usage: { output: 100 } }] },
  });
  append('s2', transcriptOf('s2').says('Two.'));
  await expect.poll(live).toMatchObject({
    sessions: [{ id: 's2' }, { id: 's1' }],
    counts: { idle: 1, ended: 1 },
    usageBy: { type: [{ sessions: 2, usage: { output: 150 } }] },
  });
});
