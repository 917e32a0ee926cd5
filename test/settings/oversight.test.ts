import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { openBrain } from '../brain';

const [POLICY, CHAINS] = ['ambient/authorization-policy.yml', 'ambient/escalation-chains.yml'];
const example = (path: string) =>
  readFileSync(new URL(`../../examples/brain/${path}`, import.meta.url), 'utf8');

async function open(
  policy: string | null = example(POLICY),
  chains: string | null = example(CHAINS),
) {
  const brain = await openBrain({ [POLICY]: policy, [CHAINS]: chains });
  const view = () => brain.owner.read('oversight');
  /** Lays `change` over the item as it is. Null removes the item. */
  const editor =
    (name, file) =>
    async (index, change, who = brain.owner) => {
      const { revision, [`${name}s`]: items } = (await view())[file];
      const form = change && { ...items[index], ...change };
      return who.act({ type: `oversight.${name}`, index, revision, [name]: form });
    };
  return { ...brain, view, rule: editor('rule', 'policy'), chain: editor('chain', 'escalation') };
}

const OK = { ok: true };

it('changes only the bytes that a form changed', async () => {
  const { rule, chain, text, view } = await open();
  expect(await rule(0, {})).toMatchObject({ ok: true, change: null });
  await rule(1, { seconds: 60, approvers: ['sam'] });
  expect(text(POLICY)).toBe(
    example(POLICY).replace('86400', '60').replace('user_id: owner', 'user_id: sam'),
  );

  const [first, second] = (await view()).escalation.chains[0].levels;
  await chain(0, { levels: [{ ...first, approvers: ['sam'] }, second], exhausted: 'SUSPEND' });
  expect(text(CHAINS)).toBe(
    example(CHAINS).replace('user_id: owner', 'user_id: sam').replace('EXPIRE', 'SUSPEND'),
  );
  expect(await chain(0, { levels: [second, { approvers: ['ada', 'bob'] }] })).toMatchObject(OK);
  expect(text(CHAINS)).toMatch(/level: 0 +# a second chance/);
  expect(text(CHAINS)).not.toContain('four hours');
  expect((await view()).diagnostics).toEqual([]);
});

it.each([
  ['no files', null, null],
  ['the example', example(POLICY), example(CHAINS)],
  [
    'Windows line ends',
    example(POLICY).replaceAll('\n', '\r\n'),
    example(CHAINS).replaceAll('\n', '\r\n'),
  ],
  ['empty lists', 'rules: []\n', '[]\n'],
  ['comments alone', '# None\n', 'chains: # None\n'],
  [
    'brackets',
    'rules: [{ operation_pattern: a }]\n',
    '- { chain_id: a, levels: [{ approvers: sam }] }\n',
  ],
])('adds, changes and removes with %s', async (_, policy, chains) => {
  const { rule, chain, view, text } = await open(policy, chains);
  const before = await view();
  const [ruleAt, chainAt] = [before.policy.rules.length, before.escalation.chains.length];
  const levels = [{ approvers: ['sam', 'ada'], seconds: 60 }, { approvers: ['owner'] }];
  const patterns = ['code:a, b*', '*: #x'];
  for (const step of [
    () => chain(undefined, { id: 'night', levels, acknowledgeResets: true }),
    () => rule(undefined, { patterns, kind: 'review', chain: 'night', onTimeout: 'ESCALATE' }),
    () => rule(ruleAt, { id: 'yes', chain: null, approvers: ['sam', 'ada'], priority: 3 }),
    () => rule(ruleAt, { approvers: ['ada'], onTimeout: null }),
    () =>
      chain(chainAt, {
        levels: [{ from: 0, approvers: ['ada', 'bob', 'eve'] }, { approvers: ['sam'] }],
      }),
  ]) {
    expect(await step()).toMatchObject(OK);
    expect((await view()).diagnostics).toEqual([]);
  }
  expect((await view()).policy.rules[ruleAt]).toMatchObject({
    id: 'yes',
    patterns,
    approvers: ['ada'],
  });
  expect(await rule(ruleAt, null)).toMatchObject(OK);
  expect(await chain(chainAt, null)).toMatchObject(OK);
  expect((await view()).policy.rules).toEqual(before.policy.rules);
  if (ruleAt > 0) expect([text(POLICY), text(CHAINS)]).toEqual([policy, chains]);
});

it('refuses what would break the policy, a stale form, a fork and an agent', async () => {
  const { rule, chain, owner, fork, agent, text } = await open();
  for (const [answer, code] of [
    [await rule(0, { patterns: [] }), 'invalid'],
    [await rule(0, { chain: 'nobody' }), 'invalid'],
    [await rule(7, null), 'not_found'],
    [await chain(0, null), 'conflict'],
    [await chain(0, { id: 'renamed' }), 'conflict'],
    [await chain(0, { levels: [] }), 'invalid'],
    [
      await owner.act({ type: 'oversight.rule', index: 0, rule: null, revision: 'absent' }),
      'conflict',
    ],
    [await rule(0, null, fork), 'forbidden'],
    [await rule(0, null, agent), 'forbidden'],
  ])
    expect(answer).toMatchObject({ code });
  expect([text(POLICY), text(CHAINS)]).toEqual([example(POLICY), example(CHAINS)]);
});
