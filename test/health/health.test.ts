import { expect, it } from 'vitest';
import { parseDocument } from 'yaml';
import { openBrain, realBrain } from '../brain';
import { agentFile, smallBrain } from '../small-brain';

const always = (lines) => `---\ncontext_tier: always\n---\n${'x\n'.repeat(lines)}`;

it.each([
  ['plain_credential', { 'wiki/a.md': `ghp_${'a1B2c3'.repeat(6)}` }],
  ['always_loaded', { 'wiki/a.md': always(1600) }],
  ['missing_file', { 'now.md': null }],
  ['broken_anchor', { 'contexts/session-a.yml': 'L1: [now.md#nope]' }],
  [
    'over_budget',
    {
      'contexts/session-a.yml': 'L1: [wiki/a.md]\ncontext_target: { total_boot: 0.1% }',
      'wiki/a.md': 'word '.repeat(2000),
    },
  ],
  ['tier_mismatch', { 'agents/CATALOG.yml': 'agents: [{ id: debug, tier: pro }]' }],
  ['version_drift', { 'brain-compose.local.yml': 'kernel_version: "0.9.0"' }],
  ['stale_claim', { 'claims/a.yml': 'status: open\nopened_at: 2020-01-01T10:00' }],
  ['expired_lock', { 'locks/a.lock': 'file: now.md\nexpires_at: 2020-01-01T10:00' }],
  ['invalid_workflow', { 'workflows/a.yml': 'chain: 5' }],
  [
    'barred_agent',
    {
      'workflows/a.yml': 'chain: [{ agents: [aloof] }]',
      'agents/aloof.md': agentFile('project', { receives: ['human'] }),
    },
  ],
  [
    'schedule_needs_input',
    { 'workflows/a.yml': 'schedule: 0 9 * * 1\ninputs: { a: required }\nchain: [{ step: 1 }]' },
  ],
  ['too_large', { 'wiki/a.yml': 'x'.repeat(3 << 20) }],
])('finds %s once it is there', async (code, files) => {
  const { owner, change } = await openBrain();
  const found = async () =>
    (await owner.read('health')).groups.some((group) => group.code === code);
  expect(await found()).toBe(false);
  await change(files);
  expect(await found()).toBe(true);
});

it('mends tabs, colons and mixed blocks into valid YAML that means the same', async () => {
  const compose = smallBrain['brain-compose.yml']
    .replace('  pro:\n', '  pro:\n    description: For: pros\n')
    .replaceAll('  ', '\t');
  const { owner, text } = await openBrain({ 'brain-compose.yml': compose });
  const { tiers } = await owner.read('gates');
  await owner.act((await owner.read('health?code=invalid_yaml')).findings[0].fix.action);
  expect(parseDocument(text('brain-compose.yml')).errors).toEqual([]);
  expect((await owner.read('gates')).tiers).toEqual(tiers);
});

it.runIf(realBrain)(
  "reports the real brain's faults, and mends its two invalid files",
  async () => {
    const { owner, text } = await openBrain({}, { from: realBrain });
    const health = await owner.read('health');
    expect([health.alwaysLines, health.status, health.groups[0].code]).toEqual([
      2730,
      'failures',
      'always_loaded',
    ]);
    expect(health.findings.filter(({ severity }) => severity === 'error')).toHaveLength(1);
    const invalid = health.findings.filter(({ code }) => code === 'invalid_yaml');
    expect(invalid.map(({ path, line }) => `${path}:${line}`).sort()).toEqual([
      'brain-compose.yml:295',
      'brain-compose.yml:311',
      'contexts/session-pilote.yml:33',
    ]);

    const meaning = async () => [
      (await owner.read('gates')).tiers,
      (await owner.read('sessions/pilote')).layers,
    ];
    const before = await meaning();
    for (const { fix, path } of new Map(
      invalid.map((finding) => [finding.path, finding]),
    ).values()) {
      expect(await owner.act(fix.action)).toMatchObject({ ok: true });
      expect(parseDocument(text(path)).errors).toEqual([]);
    }
    expect(await meaning()).toEqual(before);
  },
);
