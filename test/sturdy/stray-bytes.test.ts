import { expect, it } from 'vitest';
import { openBrain } from '../brain';

const path = 'wiki/a.md';
const latin1 = (text) => Buffer.from(text, 'latin1');
/** UTF-8, but for the Latin-1 `é` on line 2. */
const mixed = (last) =>
  Buffer.concat([Buffer.from('Été\n'), latin1('caf\xe9\n'), Buffer.from(last)]);

it('reads a UTF-8 file with a stray byte, and names the line in its view and in Health', async () => {
  const { owner } = await openBrain({ [path]: mixed(''), 'wiki/old.md': latin1('caf\xe9\n') });
  const diagnostics = [{ code: 'invalid_encoding', path, line: 2 }];
  expect(await owner.read(`files/${path}`)).toMatchObject({ content: 'Été\ncafé\n', diagnostics });
  const { findings } = await owner.read('health');
  expect(findings.filter(({ code }) => code === 'invalid_encoding')).toMatchObject(diagnostics);
});

it('keeps the bytes of the other lines through an edit, an approval and an undo', async () => {
  const { owner, agent, bytes } = await openBrain({ [path]: mixed('') });
  const { revision } = await owner.read(`files/${path}`);
  await owner.write({ path, content: 'Été\ncafé\n→\n', revision });
  expect(bytes(path)).toEqual(mixed('→\n'));

  const content = 'Été\ncafé\nœuf\n';
  const { proposal: id } = await agent.act({
    type: 'proposal.create',
    pattern: 'Typos',
    file: path,
    content,
  });
  const proposal = await owner.read(`proposals/${id}`);
  await owner.act({
    type: 'proposal.decide',
    id,
    revision: proposal.revision,
    decision: 'approve',
  });
  expect(bytes(path)).toEqual(mixed('œuf\n'));

  const { change } = await owner.write({ path, content: 'Gone\n' });
  expect(String(bytes(path))).toBe('Gone\n');
  await owner.act({ type: 'history.undo', change });
  expect(bytes(path)).toEqual(mixed('œuf\n'));
});

it.each([
  [latin1('caf\xe9\n'), 'café →\n', [`${path} changes from Windows-1252 to UTF-8`]],
  [latin1('caf\xe9\n'), 'café œuf\n', []],
  [latin1('caf\xe9\n'), 'tea\n', []],
  [mixed(''), 'Été\ncafé\nmore\n', []],
  [
    mixed(''),
    'Été\ncafés\n',
    [`${path} loses bytes that are not valid UTF-8: their lines are saved as shown`],
  ],
])('says in the review when a save changes the encoding (%#)', async (before, content, said) => {
  const { owner } = await openBrain({ [path]: before });
  const { effects } = await owner.write({ path, content, dryRun: true });
  expect(effects.map(({ text }) => text)).toEqual(said);
});

it('applies only the changed lines of a proposal made when the file was misread', async () => {
  const { owner, agent, engine, bytes, text, put } = await openBrain({ [path]: mixed('one\n') });
  const content = 'Été\ncafé\ntwo\n';
  const { proposal: id } = await agent.act({
    type: 'proposal.create',
    pattern: 'Typos',
    file: path,
    content,
  });
  const source = `proposals/${id}.yml`;
  expect(text(source)).toContain('Été');
  put(source, text(source).replaceAll('Été', 'Ã‰tÃ©'));
  await engine.rescan();
  const { revision } = await owner.read(`proposals/${id}`);
  await owner.act({ type: 'proposal.decide', id, revision, decision: 'approve' });
  expect(bytes(path)).toEqual(mixed('two\n'));
});

it('archives a proposal with its stray bytes', async () => {
  const source = Buffer.concat([Buffer.from('expires_at: 2020-01-01\n# Été '), latin1('\xe9\n')]);
  const { owner, bytes } = await openBrain({ 'proposals/old.yml': source });
  await owner.write({ path: 'wiki/first.md', content: 'One' });
  await owner.write({ path: 'wiki/second.md', content: 'Two' });
  expect(bytes('proposals/archive/old.yml')).toEqual(source);
});
