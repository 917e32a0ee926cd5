import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import Database from 'libsql';
import { expect, it, onTestFinished } from 'vitest';
import { makeBrain, openBrain, startEngine } from '../brain';
import { cliPath } from '../cli';
import { agentFile } from '../small-brain';
import { serveBrain, tokenOf } from './served';

const GUIDE = 'wiki/guide.md';
const cosmos = [process.execPath, cliPath];
const noise = (bytes) => randomBytes(bytes / 2).toString('hex');
const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', 'test']).status === 0;

async function expectRefusal(server, content, cause) {
  const { code, message } = await server.write({ path: GUIDE, content });
  expect(message).toContain(`${cause}. Nothing was changed`);
  expect(code).toBe('unavailable');
}

it('refuses a write past a file-size limit, and takes the next one', async () => {
  const brain = makeBrain();
  const before = brain.text(GUIDE);
  const server = await serveBrain(brain, {
    command: ['sh', '-c', 'ulimit -f 128 && exec "$@"', 'sh', ...cosmos],
  });
  for (const content of [noise(400_000), 'Packs well.\n'.repeat(40_000)])
    await expectRefusal(server, content, 'the size that the system allows');
  expect(brain.text(GUIDE)).toBe(before);
  expect(fs.readdirSync(brain.at('wiki'))).toEqual(['guide.md']);
  expect(await server.write({ path: GUIDE, content: 'Small\n' })).toMatchObject({ ok: true });
  expect((await server.view('history')).changes).toHaveLength(1);
});

it.skipIf(!canMount)('loses nothing on a full disk, wherever the room runs out', async () => {
  const brain = makeBrain();
  fs.cpSync(brain.dir, brain.at('../source'), { recursive: true });
  // A small disk that only the server's own process has mounted.
  const mount = 'mount -t tmpfs -o size=512k none "$0" && cp -r "$0/../source/." "$0" && exec "$@"';
  const server = await serveBrain(brain, {
    command: ['unshare', '-rm', 'sh', '-c', mount, brain.dir, ...cosmos],
  });
  const inside = (path) => `/proc/${server.child.pid}/root${brain.at(path)}`;
  let [saved, confirmed] = [brain.text(GUIDE), 0];
  for (let pages = 0; pages < 14; pages++) {
    expect(() => fs.writeFileSync(inside('filler'), Buffer.alloc(600_000))).toThrow(/ENOSPC/);
    fs.truncateSync(inside('filler'), fs.statSync(inside('filler')).size - pages * 4096);
    const content = `${noise(6000)}\n`;
    const result = await server.write({ path: GUIDE, content });
    if (result.ok) [saved, confirmed] = [content, confirmed + 1];
    else expect(result.message).toContain('the disk is full. Nothing was changed');
    expect(result.ok && pages === 0).toBe(false);
    expect(fs.readFileSync(inside(GUIDE), 'utf8')).toBe(saved);
  }
  fs.rmSync(inside('filler'));
  expect(await server.write({ path: GUIDE, content: 'Room\n' })).toMatchObject({ ok: true });
  expect((await server.view('history')).changes).toHaveLength(confirmed + 1);
  expect(fs.readFileSync(inside('.cosmos/.gitignore'), 'utf8')).toBe('*\n');
  execFileSync('cp', ['-r', inside('.cosmos/history.git'), brain.dir]);
  execFileSync('git', ['--git-dir', brain.at('history.git'), 'fsck', '--strict'], {
    stdio: 'pipe',
  });
});

it('serves a read-only folder without git, and writes once it may', async () => {
  const brain = makeBrain();
  const before = brain.snapshot();
  const chmod = (mode) => execFileSync('chmod', ['-R', mode, brain.dir]);
  chmod('a-w');
  onTestFinished(() => void chmod('u+w'));
  // Root ignores modes, unless it gives up the right to.
  const asUser = process.getuid() === 0 ? ['setpriv', '--bounding-set=-all'] : [];
  const server = await serveBrain(brain, {
    command: [...asUser, 'env', 'PATH=/nonexistent', ...cosmos],
  });
  expect((await server.view('graph')).nodes.length).toBeGreaterThan(5);
  await expectRefusal(server, 'New\n', 'permission is denied');
  expect(brain.snapshot()).toEqual(before);

  chmod('u+w');
  const { change } = await server.write({ path: GUIDE, content: 'New\n' });
  expect(brain.text(GUIDE)).toBe('New\n');
  chmod('a-w');
  await expectRefusal(server, 'Newer\n', 'permission is denied');
  chmod('u+w');
  expect(await server.write({ action: { type: 'history.undo', change } })).toMatchObject({
    ok: true,
  });
  expect(brain.snapshot()).toMatchObject(before);
});

it('keeps the last rows of a locked or corrupt database, says which, and recovers', async () => {
  const brain = makeBrain();
  const database = new Database(brain.at('brain.db'));
  database.exec("CREATE TABLE claims (sess_id, status); INSERT INTO claims VALUES ('a', 'closed')");
  const sound = brain.bytes('brain.db');
  const { owner } = await startEngine(brain);
  async function expectState(ids, problems) {
    await expect
      .poll(() => owner.read('state'))
      .toMatchObject({
        claims: ids.map((id) => ({ id })),
        diagnostics: problems.map((word) => ({ message: expect.stringContaining(word) })),
      });
    expect(await owner.write({ path: GUIDE, content: noise(8) })).toMatchObject({ ok: true });
  }
  await expectState(['a'], []);
  database.exec("BEGIN EXCLUSIVE; UPDATE claims SET sess_id = 'b'");
  await expectState(['a'], ['locked']);
  database.exec('COMMIT');
  database.close();
  await expectState(['b'], []);

  for (const damaged of [Buffer.from(noise(8192)), sound.subarray(0, 3000)]) {
    brain.put('brain.db', damaged);
    await expectState([expect.any(String)], ['corrupt']);
    expect(brain.bytes('brain.db')).toEqual(damaged);
    brain.put('brain.db', sound);
    await expectState(['a'], []);
  }
});

it('follows a git checkout of the whole brain, and refuses a save from before it', async () => {
  const brain = makeBrain();
  const git = (line) =>
    execFileSync('git', `-c user.name=t -c user.email=t@example.test ${line}`.split(' '), {
      cwd: brain.dir,
      stdio: 'pipe',
    });
  ['init -b first', 'add .', 'commit -m first', 'checkout -b second', 'rm -r .'].forEach(git);
  git('checkout first -- brain-compose.yml');
  brain.put('agents/only.md', agentFile('project'));
  brain.put('wiki', 'A file where a folder was.\n');
  ['add .', 'commit -m second', 'checkout first'].forEach(git);

  const { owner } = await startEngine(brain);
  const views = ['graph', 'sessions', 'gates', `files/${GUIDE}`];
  const read = (session) => Promise.all(views.map(session.attempt));
  await Promise.all(views.map(owner.subscribe));
  const { revision } = await owner.read(`files/${GUIDE}`);
  for (const branches of ['second', 'first', 'second first', 'second first second', 'first']) {
    for (const branch of branches.split(' ')) git(`checkout ${branch}`);
    const fresh = await read((await startEngine(brain)).owner);
    await expect.poll(() => read(owner)).toEqual(fresh);
  }
  expect(owner.updates).toContain('brain://graph');

  brain.put(GUIDE, 'Pulled\n');
  expect(await owner.write({ path: GUIDE, revision, content: 'Mine\n' })).toMatchObject({
    code: 'conflict',
  });
  brain.put('agents/later.md', agentFile('project'));
  await expect.poll(() => owner.attempt('agents/later')).not.toHaveProperty('code');
});

it('follows an editor that saves by rename, time after time', async () => {
  const { owner, at, put, text } = await openBrain();
  await owner.subscribe(`files/${GUIDE}`);
  for (const round of [1, 2, 3, 4]) {
    const { revision } = await owner.read(`files/${GUIDE}`);
    if (round % 2) fs.renameSync(at(GUIDE), at(`${GUIDE}~`));
    put('wiki/.guide.md.tmp', `Round ${round}\n`);
    fs.renameSync(at('wiki/.guide.md.tmp'), at(GUIDE));
    put(`${GUIDE}~`, null);
    expect((await owner.write({ path: GUIDE, revision, content: 'Old\n' })).code).toBe('conflict');
    expect(text(GUIDE)).toBe(`Round ${round}\n`);
    await expect.poll(() => owner.updates.length).toBe(round);
    expect((await owner.read(`files/${GUIDE}`)).content).toBe(text(GUIDE));
  }
});

it.skipIf(!canMount)(
  'starts again on a full home, and names the file at a first start',
  async () => {
    const brain = makeBrain();
    const home = brain.at('../home');
    const first = await serveBrain(brain);
    await first.stop();
    fs.renameSync(home, `${home}-before`);
    fs.mkdirSync(home);
    const onFullDisk = (prepare) => {
      const fill = `mount -t tmpfs -o size=2m none "$0" && ${prepare}; cat /dev/zero > "$0/filler" 2>&-; exec "$@"`;
      return { command: ['unshare', '-rm', 'sh', '-c', fill, home, ...cosmos] };
    };
    await expect(serveBrain(brain, onFullDisk('true'))).rejects.toThrow(
      /credentials.*disk is full/,
    );

    const again = await serveBrain(brain, onFullDisk('cp -r "$0-before/." "$0"'));
    expect(tokenOf(again.links.owner)).toBe(tokenOf(first.links.owner));
    expect((await again.view('graph')).nodes.length).toBeGreaterThan(1);
    expect(
      await again.write({ action: { type: 'settings.set', answerPermissions: true } }),
    ).toMatchObject({
      message: expect.stringContaining(home),
    });
    expect((await again.stop()).stderr).toMatch(/last-served\.json.*disk is full/);
  },
);
