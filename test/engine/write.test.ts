import { symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { makeBrain, openBrain, startEngine } from '../brain';

const TOKEN = `ghp_${'a1B2c3'.repeat(6)}`;

describe('a raw write', () => {
  it('is refused for everyone on kernel files, protocols, claims, ledgers and secrets', async () => {
    const brain = makeBrain({ 'wiki/inner.md': '---\nscope: kernel\n---\n' });
    symlinkSync('../KERNEL.md', brain.at('wiki/link.md'));
    symlinkSync('../..', brain.at('wiki/out'));
    const { owner, fork, agent } = await startEngine(brain);
    const before = brain.snapshot();
    const paths = [
      'KERNEL.md',
      'kernel.MD',
      'wiki/../KERNEL.md',
      'wiki/link.md',
      'wiki/inner.md',
      'wiki/INNER.md',
      'wiki/out/x.md',
      '../x.md',
      '/tmp/x.md',
      'agents/debug.md',
      'claims/a.yml',
      'proposals/a.yml',
      'ambient/runs/a.yml',
      'wiki/.env',
      'wiki/.git/config',
      '.cosmos/audit.jsonl',
    ];
    for (const session of [owner, fork, agent]) {
      for (const path of paths)
        expect(await session.write({ path, content: 'x' }), path).toMatchObject({
          code: 'forbidden',
        });
    }
    expect(brain.snapshot()).toEqual(before);
  });

  it('is refused on a read-only link, past the size limit, and under a live lock', async () => {
    const lock = (file, until) => `file: ${file}\nholder: sess-1\nexpires_at: ${until}\n`;
    const { owner, as } = await openBrain({
      'locks/a.lock': lock('wiki/a.md', '2999-01-01T00:00'),
      'locks/b.lock': lock('wiki/b.md', '2001-01-01T00:00'),
    });
    expect(
      await (await as({ kind: 'owner', readOnly: true })).write({ path: 'wiki/b.md', content: '' }),
    ).toMatchObject({ code: 'forbidden' });
    expect(await owner.write({ path: 'wiki/b.md', content: 'x'.repeat(3 << 20) })).toMatchObject({
      code: 'too_large',
    });
    expect(await owner.write({ path: 'wiki/a.md', content: '' })).toMatchObject({ code: 'locked' });
    expect(await owner.write({ path: 'wiki/b.md', content: '' })).toMatchObject({
      ok: true,
      path: 'wiki/b.md',
    });
  });

  it('conflicts with a file that was saved a moment ago', async () => {
    const { owner, put, text } = await openBrain();
    const { revision } = await owner.read('files/wiki/guide.md');
    put('wiki/guide.md', 'Theirs');
    expect(await owner.write({ path: 'wiki/guide.md', content: 'Mine', revision })).toMatchObject({
      code: 'conflict',
    });
    expect(text('wiki/guide.md')).toBe('Theirs');
  });

  it("keeps the encoding and each line's end", async () => {
    const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
    const { owner, bytes } = await openBrain({ 'wiki/a.md': utf16('one\r\ntwo\nthree\r\n') });
    await owner.write({ path: 'wiki/a.md', content: 'one\ntwo\nthree\nfour\n' });
    expect(bytes('wiki/a.md')).toEqual(utf16('one\r\ntwo\nthree\r\nfour\r\n'));
  });

  it('may not add a YAML mistake, and names its line', async () => {
    const { owner } = await openBrain();
    const result = await owner.write({
      path: 'contexts/session-new.yml',
      content: 'L1:\n  - a\nL2: [b\n',
    });
    expect(result).toMatchObject({ code: 'invalid', diagnostics: [{ line: 3 }] });
  });

  it('happens once for one key, even across a restart', async () => {
    const brain = await openBrain();
    const request = { path: 'wiki/a.md', content: 'One', revision: 'absent', key: 'k' };
    const first = await brain.owner.write(request);
    const { owner } = await startEngine(brain);
    expect(await owner.write(request)).toEqual(first);
    expect(await owner.write({ ...request, content: 'Two' })).toMatchObject({ code: 'conflict' });
    expect((await owner.read('history')).changes).toHaveLength(1);
  });

  it('refuses a credential, masks one that is there, and never writes the mask back', async () => {
    const { owner, text } = await openBrain({ 'wiki/a.md': `Key ${TOKEN}\n` });
    const refused = await owner.write({ path: 'wiki/b.md', content: `\n${TOKEN}` });
    expect(refused).toMatchObject({
      code: 'secret_detected',
      message: expect.stringContaining('line 2'),
    });
    expect(
      await owner.act({ type: 'session.create', session: 'x', description: TOKEN }),
    ).toMatchObject({ code: 'secret_detected' });
    const { content } = await owner.read('files/wiki/a.md');
    const { change } = await owner.write({ path: 'wiki/a.md', content: `${content}More\n` });
    expect(text('wiki/a.md')).toBe(`Key ${TOKEN}\nMore\n`);
    expect(
      JSON.stringify([
        refused,
        content,
        await owner.read(`history/${change}`),
        await owner.read('search?q=key'),
      ]),
    ).not.toContain(TOKEN);
    expect(await owner.write({ path: 'wiki/b.md', content })).toMatchObject({ code: 'invalid' });
  });
});

describe('the history', () => {
  it('undoes around later edits, and says when one is in the way', async () => {
    const { owner, text } = await openBrain({ 'wiki/a.md': 'a\nb\nc\n' });
    const save = async (content) => (await owner.write({ path: 'wiki/a.md', content })).change;
    const undo = (change) => owner.act({ type: 'history.undo', change });
    const first = await save('A\nb\nc\n');
    const second = await save('A\nB\nc\n');
    await save('A\nBB\nc\n');
    await undo(first);
    expect(text('wiki/a.md')).toBe('a\nBB\nc\n');
    expect(await undo(first)).toMatchObject({ code: 'conflict' });
    expect((await owner.read(`history/${second}`)).undoRefusal).toContain('later edit');
    expect(await undo(second)).toMatchObject({ code: 'conflict' });
  });

  it('is filtered by the policy', async () => {
    const { owner, fork } = await openBrain();
    const tier = await owner.act({ type: 'tier.set', tier: 'pro' });
    const { revision } = await owner.read('sessions/work');
    const { change } = await owner.act({
      type: 'session.remove',
      session: 'work',
      layer: 'L1',
      path: 'agents/diary.md',
      revision,
    });
    const { changes } = await fork.read('history');
    expect(changes).toMatchObject([{ id: change, by: 'owner' }]);
    expect(JSON.stringify([changes, await fork.read(`history/${change}`)])).not.toContain('diary');
    expect((await fork.read('history?q=diary')).changes).toEqual([]);
    expect(await fork.act({ type: 'history.undo', change })).toMatchObject({ code: 'forbidden' });
    expect(await fork.attempt(`history/${tier.change}`)).toEqual(
      await fork.attempt('history/nothing'),
    );
  });
});

it("lets a fork's workflow use a hidden agent's name as a word, but not as an agent", async () => {
  const { fork } = await openBrain();
  const save = (step) =>
    fork.write({ path: 'workflows/w.yml', content: `chain:\n  - ${step}\n`, dryRun: true });
  expect(await save('story_angle: Keep a diary of the bugs')).toMatchObject({ ok: true });
  expect(await save('agents: [diary]')).toMatchObject({ code: 'forbidden' });
});
