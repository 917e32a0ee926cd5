import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { HOOK_METHOD, hookAnswerSchema } from '@/lib/contract/hook';
import { makeBrain, startEngine } from '../brain';
import { transcriptOf } from '../transcript';
import { chain, openWorkflow } from '../workflow';

const items = async (session) => (await session.read('inbox')).items;
const kinds = async (session) => (await items(session)).map(({ kind }) => kind).sort();
const claim = (hour, rest = {}) =>
  stringify({ scope: 'wiki/', status: 'open', opened_at: `2026-03-22T${hour}:00:00Z`, ...rest });

/** Checks that the bell and the briefing list what the inbox does, and gives the briefing's lines. */
async function agreed(owner): Promise<string[]> {
  const links = (await items(owner)).map(({ link }) => link);
  const { notifications } = await owner.read('notifications');
  expect(notifications.filter(({ awaits }) => awaits).map(({ link }) => link)).toEqual(links);
  await owner.act({ type: 'briefing.create' });
  const [{ sections }] = (await owner.read('briefings')).briefings;
  expect(sections[1].links).toEqual(links);
  return sections[1].lines;
}

async function fail(flow) {
  await flow.start();
  await flow.signal(await flow.claim(), 'ERROR', { context: 'No flour' });
  expect((await flow.run()).status).toBe('failed');
}

it('lists every sort of decision, the same in the bell and the briefing, for who can make it', async () => {
  const flow = await openWorkflow(chain({}), {
    'claims/old.yml': claim('01'),
    'claims/new.yml': claim('11'),
    'claims/asks.yml': claim('11', { scope: 'todo/', status: 'waiting_human', project: 'shop' }),
  });
  await fail(flow);
  await flow.start();
  flow.pass(60);
  await flow.restart();
  await flow.agent.act({
    type: 'proposal.create',
    pattern: 'Typos',
    file: 'docs/a.md',
    content: 'x',
  });
  const all = await items(flow.owner);
  expect(all.map(({ kind, title, project }) => [kind, title, project])).toEqual(
    expect.arrayContaining([
      ['claim', '“asks” waits for a person.', 'shop'],
      ['stale_claim', '“old” was never closed, and holds up 1 session.', null],
      ['run_failed', expect.stringContaining('No flour'), null],
      ['proposal', expect.stringContaining('Typos'), null],
    ]),
  );
  expect(await agreed(flow.owner)).toHaveLength(all.length);
  expect(await items(await flow.as({ kind: 'owner', readOnly: true }))).toEqual(all);
  expect(await kinds(flow.fork)).not.toContain('stale_claim');
  expect(await kinds(flow.fork)).not.toContain('run_failed');
  expect(await items(flow.agent)).toEqual([]);

  await flow.owner.act({ type: 'claim.release', id: 'old' });
  expect(await kinds(flow.owner)).not.toContain('stale_claim');
});

it('keeps three questions apart, and drops one that is refused', async () => {
  const flow = await openWorkflow(chain({ gate: 'human' }));
  for (let run = 0; run < 3; run++) await flow.start();
  expect(await agreed(flow.owner)).toHaveLength(3);
  await flow.answer('reject');
  expect(await kinds(flow.owner)).toEqual(['question', 'question']);
});

it('lists a failed run until it is dismissed, or the same run goes well', async () => {
  const flow = await openWorkflow(chain({}));
  await fail(flow);
  const [{ id }] = await items(flow.owner);
  await flow.owner.act({ type: 'notifications.read', ids: [id] });
  expect(await items(flow.owner)).toEqual([]);
  expect((await flow.owner.read('notifications')).notifications).toMatchObject([
    { id, awaits: false },
  ]);

  flow.pass(60);
  await fail(flow);
  expect(await kinds(flow.owner)).toEqual(['run_failed']);
  flow.pass(60);
  await flow.start();
  await flow.finish();
  expect(await items(flow.owner)).toEqual([]);
});

it('lists a waiting session once, and stores none of its words in a briefing', async () => {
  const brain = makeBrain();
  const said = transcriptOf('s1', { cwd: brain.dir });
  brain.put(
    '../projects/-shop/s1.jsonl',
    said.prompt('Fix the basket') + said.call('AskUserQuestion', {}),
  );
  const { owner, fork, agent } = await startEngine(brain, { transcripts: brain.at('../projects') });
  await expect
    .poll(() => items(owner))
    .toMatchObject([{ kind: 'session', title: expect.stringContaining('basket') }]);
  expect(await agreed(owner)).toEqual(['A session waits for you.']);

  const params = {
    session_id: 's1',
    hook_event_name: 'PermissionRequest',
    tool_name: 'Bash',
    tool_input: { command: 'npm publish' },
  };
  await agent.client.request({ method: HOOK_METHOD, params }, hookAnswerSchema);
  expect(await items(owner)).toMatchObject([
    { kind: 'permission', title: expect.stringContaining('npm publish') },
  ]);
  expect(await agreed(owner)).toEqual(['A session waits for a permission.']);
  expect(await items(fork)).toEqual([]);
});
