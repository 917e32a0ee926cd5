import { expect, it } from 'vitest';
import { openBrain } from '../brain';

const AUDIT = 'contexts/session-audit.yml';
const manifest = 'tier_required: pro\nwrite_lock: true\nL1:\n  - now.md\n';

async function save(session, content: string, path = AUDIT) {
  const { revision } =
    path === AUDIT ? await session.read(`files/${path}`) : { revision: 'absent' };
  return session.write({ path, content, revision });
}

async function act(session, type: string, id: string, fields = {}) {
  const { revision } = await session.read(`sessions/${id}`);
  return session.act({ type, session: id, revision, ...fields });
}

it.for([
  manifest.replace('pro', 'free'),
  manifest.replace('true', 'false'),
  manifest.replace('write_lock: true\n', ''),
  manifest.replace('tier_required', '# tier_required'),
  `${manifest}Write-Lock: false\n`,
])('lets only the owner change a tier or a lock: %j', async (content) => {
  const { owner, fork, agent, text } = await openBrain({ [AUDIT]: manifest });
  const refusal = { code: 'forbidden', message: expect.stringContaining('write_lock') };
  expect(await save(fork, content)).toMatchObject(refusal);
  const { revision } = await agent.read(`files/${AUDIT}`);
  const words = { pattern: 'Locked', observed: 'Often', change: 'Open it' };
  expect(
    await agent.act({ type: 'proposal.create', file: AUDIT, content, revision, ...words }),
  ).toMatchObject(refusal);
  expect(text(AUDIT)).toBe(manifest);
  expect(await save(fork, `${manifest}  - focus.md\n`)).toMatchObject({ ok: true });
  expect(await save(owner, content)).toMatchObject({ ok: true });
});

it('lets no fork put a manifest in the place of one that has limits', async () => {
  const { fork } = await openBrain({ 'contexts/session-deep.yaml': manifest });
  const open = 'L1: [now.md]\n';
  expect(await save(fork, open, 'contexts/session-deep.yml')).toMatchObject({ code: 'forbidden' });
  expect(await save(fork, open, 'contexts/session-mine.yml')).toMatchObject({ ok: true });
});

it('lets a fork rename the sessions that it may delete, and no other', async () => {
  const { owner, fork } = await openBrain({
    'contexts/session-paid.yml': 'tier_required: pro\nL1: [now.md]\n',
    'contexts/session-locked.yml': 'write_lock: true\nL1: [now.md]\n',
    'contexts/session-open.yml': 'tier_required: free\nwrite_lock: false\nL1: [now.md]\n',
  });
  for (const id of ['work', 'paid', 'locked']) {
    expect(await fork.read(`sessions/${id}`)).toMatchObject({ deletable: false });
    expect(await act(fork, 'session.delete', id)).toMatchObject({ code: 'forbidden' });
    expect(await act(fork, 'session.rename', id, { to: 'x' })).toMatchObject({ code: 'forbidden' });
    expect(await act(owner, 'session.rename', id, { to: `${id}2` })).toMatchObject({ ok: true });
  }
  expect(await act(fork, 'session.rename', 'open', { to: 'x' })).toMatchObject({ ok: true });
  expect(await act(fork, 'session.delete', 'x')).toMatchObject({ ok: true });
});

it('offers a summary only where the section sums its file up', async () => {
  const long = 'Many words. '.repeat(300);
  const note = (...titles: string[]) => titles.map((title) => `${title}\n\n${long}\n\n`).join('');
  const notes = {
    'wiki/vocabulary.md': note('# Words', '## boot-summary', '## claim'),
    'wiki/terms.md': note('# Words', '## agent', '## boot-summary', '## claim'),
    'wiki/plan.md': note('# Plan', '## boot-summary', '## detail'),
  };
  const { owner } = await openBrain({ ...notes, [AUDIT]: `L1: [${Object.keys(notes)}]\n` });
  const { savings } = await owner.read('sessions/audit');
  expect(savings.map(({ path }) => path)).toEqual(['wiki/plan.md']);
});
