import { describe, expect, it } from 'vitest';
import { openBrain } from '../brain';

const WORK = 'contexts/session-work.yml';
const undo = (owner, { change }) => owner.act({ type: 'history.undo', change });

describe('undoing a removal', () => {
  it.each([
    ['a layer', WORK, 'L1:\n  - now.md\n  - focus.md\n  - wiki/guide.md\n', '  - now.md\n', ''],
    ['another layer', WORK, 'L1:\n  - now.md\n  - focus.md\n', '  - now.md\n', 'L2:\n'],
    ['a note', 'wiki/list.md', '- milk\n- eggs\n- tea\n', '- milk\n', ''],
  ])('does not list twice what is back in %s', async (_name, path, first, line, heading) => {
    const { owner, text } = await openBrain({ [path]: first });
    const without = first.replace(line, '');
    const removal = await owner.write({ path, content: without });
    const addition = await owner.write({ path, content: without + heading + line });
    expect(await undo(owner, removal)).toMatchObject({
      code: 'conflict',
      message: expect.stringContaining('added again'),
    });
    expect(text(path)).toBe(without + heading + line);

    await undo(owner, addition);
    await owner.write({ path, content: `${without}# Later\n` });
    await undo(owner, removal);
    expect(text(path)).toBe(`${first}# Later\n`);
  });
});

describe('undoing "Mended the YAML"', () => {
  const mixed = 'description: Work: all of it\nL2:\n  - now.md\n  - focus.md\n  hint: later\n';
  const tabs = 'L1:\n\t- now.md\n\t- focus.md\n';
  const addEntry = (text) => text.replace(/^(\s*- )focus.md\n/m, '$1wiki/guide.md\n$&');
  it.each([
    ['a comment elsewhere', mixed, (text) => `${text}# Later\n`],
    ['an entry in a list that was nested', mixed, addEntry],
    ['an entry among lines that had tabs', tabs, addEntry],
    ['a mended line that was reworded', tabs, (text) => text.replace('now.md', 'wiki/guide.md')],
  ])('keeps %s', async (_name, broken, edit) => {
    const { owner, text } = await openBrain({ [WORK]: broken });
    const { revision } = await owner.read(`files/${WORK}`);
    const mending = await owner.act({ type: 'health.fix', path: WORK, revision });
    expect(text(WORK)).not.toBe(broken);
    expect(await owner.write({ path: WORK, content: edit(text(WORK)) })).toMatchObject({
      ok: true,
    });
    expect(await undo(owner, mending)).toMatchObject({ ok: true });
    expect(text(WORK)).toBe(edit(broken));
  });
});
