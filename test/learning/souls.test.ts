import { describe, expect, it } from 'vitest';
import { parseJournal } from '@/lib/features/learning/soul-memory';
import { openBrain } from '../brain';

const soul = (core) => `# Soul\n\n---\n\n## Noyau Immuable\n\n${core}\n\n---\n\n## Rituels\n`;
const reflection = { session: 's', kind: 'tension', context: 'A', description: 'B.', impact: 'C.' };

describe.each([
  ['byan', '_byan/soul'],
  ['byan', '_byan/agent/byan/soul'],
  ['sage', '_byan/agent/sage/sage-soul'],
  ['sage', '_byan/agents/sage-soul'],
  ['sage', '_byan/core/agents/sage-soul'],
  ['debug', '_byan/agents/debug-soul'],
])('the soul of %s in %s.md', (id, stem) => {
  it('is listed, has a card and is appended to in place, and a fork gets none of it', async () => {
    const earlier = '# Journal\n\n---\n\n## Entree 2026-01-05\n\nFirst light.\n';
    const { owner, fork, agent, text } = await openBrain({
      [`${stem}.md`]: soul('Never guess.'),
      [`${stem}-memory.md`]: earlier,
      '_byan/agent/byan/creator-soul.md': soul('A person, not an agent.'),
    });
    expect((await owner.read('graph')).souls).toEqual([
      { agent: id, entries: 1, outside: id !== 'debug' },
    ]);
    const { proposal } = await agent.act({ type: 'soul.propose', agent: id, ...reflection });
    const { revision } = await owner.read(`proposals/${proposal}`);
    await owner.act({ type: 'proposal.decide', id: proposal, revision, decision: 'approve' });
    expect(text(`${stem}-memory.md`).startsWith(earlier)).toBe(true);
    expect((await owner.read(`agents/${id}`)).soul).toMatchObject({
      core: 'Never guess.',
      entries: [{ kind: 'TENSION' }, { date: '2026-01-05', description: 'First light.' }],
    });
    expect((await fork.read('graph')).souls).toBeUndefined();
    expect((await fork.read(`agents/${id}`).catch(() => ({}))).soul).toBeUndefined();
  });
});

it("prefers BYAN's newer place, and shows the agent's own file", async () => {
  const { owner } = await openBrain({
    '_byan/agents/sage-soul.md': soul('Old.'),
    '_byan/agent/sage/sage-soul.md': soul('New.'),
    '_byan/agent/sage/sage.md': '# Sage\n',
  });
  expect(await owner.read('agents/sage')).toMatchObject({
    protocol: '# Sage\n',
    soul: { core: 'New.' },
  });
});

it("reads the entries of BYAN's tool, and leaves a footer out", () => {
  const entries = parseJournal(
    [
      '## How to read this\n\n- `TENSION` — something rubbed',
      '### 2026-01-02 — Start\n\n`TENSION`\nOne.\n**Impact :** A.\n\n---\n\n*More will follow.*',
      '---\n\n## Entree 2026-01-03\n\nFree\ntext.',
      '---\n\n## Entree 2026-01-04\n\n`RESONANCE` Two.',
      '---\n\n## Entrée 2026-01-05\n\n### A title\n\nThree.\n\n---\n\nThe end.',
    ].join('\n\n'),
  );
  expect(entries.map((entry) => Object.values(entry))).toEqual([
    ['TENSION', '2026-01-02', 'Start', 'One.', 'A.'],
    ['NOTE', '2026-01-03', '', 'Free text.', ''],
    ['RÉSONANCE', '2026-01-04', '', 'Two.', ''],
    ['NOTE', '2026-01-05', 'A title', 'Three.', ''],
  ]);
});

it('lets the owner alone start a soul, once', async () => {
  const { owner, fork, agent } = await openBrain();
  const start = { type: 'soul.start', agent: 'debug', core: '- Never guess.\n- Say so.' };
  for (const other of [fork, agent]) expect((await other.act(start)).code).toBe('forbidden');
  expect((await owner.act({ ...start, agent: '../nobody' })).code).toBe('not_found');
  expect((await owner.act({ ...start, core: 'A.\n## B\nC.' })).code).toBe('invalid');
  expect(await owner.act(start)).toMatchObject({ ok: true });
  expect((await owner.act({ ...start, core: 'Another.' })).code).toBe('conflict');
  expect((await owner.read('agents/debug')).soul).toMatchObject({
    core: start.core,
    path: 'agent-memory/debug/soul.md',
  });
});
