import { expect, it } from 'vitest';
import { openBrain, startEngine } from '../brain';

const path = 'contexts/session-work.yml';
const overwrittenFor = async (client) => (await client.read('history')).overwritten;

/** A manifest is edited here, and then a kernel update puts its own version in that place. */
async function openUpdated(saved = (text: string) => text) {
  const brain = await openBrain();
  const shipped = brain.text(path);
  const { revision } = await brain.owner.read('sessions/work');
  const entry = { session: 'work', layer: 'L1', path: 'wiki/guide.md', revision };
  await brain.owner.act({ type: 'session.add', ...entry });
  const edited = brain.text(path);
  const update = (text: string) => saved(text.replace('Project work', 'Work on a project'));
  await brain.change({ [path]: update(shipped) });
  return { ...brain, both: update(edited) };
}

it('lists a save with its diff, to those who may read the file', async () => {
  const { owner, fork, change, text } = await openBrain();
  await owner.read('files/wiki%2Fguide.md');
  await change({ 'wiki/guide.md': `${text('wiki/guide.md')}Enjoy it.\n` });
  await change({ 'profil/identity/me.md': '# Me\n' });
  const saves = async (client) => (await client.read('history?outside=1')).changes;
  await expect
    .poll(async () => (await saves(owner)).flatMap(({ paths }) => paths).sort(), { timeout: 5000 })
    .toEqual(['profil/identity/me.md', 'wiki/guide.md']);
  const [save, ...others] = await saves(fork);
  expect([save.summary, others]).toEqual(['wiki/guide.md was changed on disk', []]);
  expect((await fork.read(`history/${save.id}`)).diffs[0].patch).toContain('+Enjoy it.');
  expect((await owner.read('history')).changes).toEqual([]);
});

it.each([
  ['clean', undefined],
  ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
])('applies a wiped edit again, and keeps the %s update', async (_, saved) => {
  const { owner, fork, text, both } = await openUpdated(saved);
  expect(await overwrittenFor(owner)).toMatchObject([{ path, deleted: false }]);
  expect(await overwrittenFor(fork)).toEqual([]);
  expect(await owner.act({ type: 'history.reapply', path })).toMatchObject({ ok: true });
  expect(text(path)).toBe(both);
  expect(await overwrittenFor(owner)).toEqual([]);
});

it('lets a wiped edit go for good', async () => {
  const brain = await openUpdated();
  const before = brain.text(path);
  await brain.owner.act({ type: 'history.dismiss', path });
  await brain.engine.close();
  expect(await overwrittenFor((await startEngine(brain)).owner)).toEqual([]);
  expect(brain.text(path)).toBe(before);
});

it('says nothing of an edit that was undone, or that a save kept', async () => {
  const { owner, change, text } = await openBrain();
  await owner.write({ path: 'focus.md', content: '# Focus\n\nThe launch.\n' });
  await change({ 'focus.md': `${text('focus.md')}\nAnd rest.\n` });
  const written = await owner.write({ path: 'now.md', content: '# Now\n\nResting.\n' });
  await owner.act({ type: 'history.undo', change: written.change });
  expect(await overwrittenFor(owner)).toEqual([]);
  await change({ 'focus.md': '# Focus\n\nThe démo.\n' });
  expect(await overwrittenFor(owner)).toMatchObject([{ path: 'focus.md' }]);
});

it('offers to delete a note that came back, but not a new note of its name', async () => {
  const path = 'wiki/plan.md';
  const { owner, change } = await openBrain({ [path]: 'The old plan\n' });
  const { revision } = await owner.read(`files/${encodeURIComponent(path)}`);
  await owner.act({ type: 'note.delete', path, revision });
  await change({ [path]: 'The old plan\r\n' });
  expect(await overwrittenFor(owner)).toMatchObject([{ path }]);
  await change({ [path]: 'A new plan\n' });
  expect(await overwrittenFor(owner)).toEqual([]);
  expect(await owner.act({ type: 'history.reapply', path })).toMatchObject({ code: 'not_found' });
});

it('brings a deleted file back as it was saved, but for its credential', async () => {
  const path = 'wiki/keys.md';
  const { owner, change, text } = await openBrain({
    [path]: `\ufeffghp_${'a1B2c3'.repeat(6)}\r\n`,
  });
  const { content } = await owner.read(`files/${encodeURIComponent(path)}`);
  await owner.write({ path, content: `${content}Renew it.\r\n` });
  await change({ [path]: null });
  const action = { type: 'history.reapply', path };
  expect((await owner.act(action, { dryRun: true })).effects).toMatchObject([{ tone: 'warn' }]);
  await owner.act(action);
  expect(text(path)).toBe('\ufeff•••removed-credential•••\r\nRenew it.\r\n');
});
