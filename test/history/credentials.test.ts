import { expect, test } from 'vitest';
import { openBrain } from '../brain';
import { historyObjects } from '../travel/git';

const [first, second] = ['a1B2c3D4e5', 'f6G7h8J9k0'].map((part) => `ghp_${part.repeat(4)}`);
const path = 'wiki/access.md';
const note = (...lines) => `# Access\n\n${lines.join('\n\n')}\n`;
const original = note(`one ${first}`, `two ${second}`, 'Ask first.');

async function open() {
  const brain = await openBrain({ [path]: original });
  const save = async (...lines) =>
    (await brain.owner.write({ path, content: note(...lines) })).change;
  const undo = (change) => brain.owner.act({ type: 'history.undo', change });
  return { ...brain, save, undo };
}

test('an edit beside credentials stores none, and its undo leaves them in the file', async () => {
  const brain = await open();
  const change = await brain.save('one •••masked-1•••', 'two •••masked-2•••', 'Ask Sam.');
  expect(brain.text(path)).toContain(first);
  expect(historyObjects(brain)).toContain('Ask Sam.');
  expect(historyObjects(brain)).not.toContain('ghp_');
  await brain.undo(change);
  expect(brain.text(path)).toBe(original);
});

test('a removed credential is gone, and the diff and the undo say so', async () => {
  const brain = await open();
  const change = await brain.save('two •••masked-2•••', 'Ask first.');
  expect(historyObjects(brain)).not.toContain('ghp_');
  expect(JSON.stringify((await brain.owner.read(`history/${change}`)).diffs)).toContain(
    'one •••removed-credential•••',
  );
  expect((await brain.undo(change)).summary).toContain('without the credential');
  expect(brain.text(path)).toBe(original.replace(first, '•••removed-credential•••'));
});

test('undoing an earlier edit neither brings a removed credential back nor swaps another', async () => {
  const brain = await open();
  const change = await brain.save('one •••masked-1•••', 'two •••masked-2•••', 'Ask Sam.');
  await brain.save('two •••masked-2•••', 'Ask Sam.');
  await brain.undo(change);
  expect(brain.text(path)).toBe(note(`two ${second}`, 'Ask first.'));
});

test('credentials that an edit put in another order go back to their places', async () => {
  const brain = await open();
  await brain.undo(await brain.save('two •••masked-2•••', 'one •••masked-1•••', 'Ask first.'));
  expect(brain.text(path)).toBe(original);
});
