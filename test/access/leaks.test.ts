import { symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { viewSchemas } from '@/lib/contract/views';
import { makeBrain, startEngine } from '../brain';
import { serveCli } from '../cli';
import { openSocket } from '../socket';
import { agentFile, constitution, smallBrain } from '../small-brain';

const planted = {
  MYSECRETS: 'zzsecret',
  '.env.local': 'zzsecret',
  'wiki/server.pem': 'zzsecret',
  'brain-secrets/a.md': 'zzsecret',
  '.git/config': 'zzsecret',
  'brain-compose.local.yml': `${smallBrain['brain-compose.local.yml']}    brain_api_key: zzsecret\n  broken: zzsecret: [\n`,
  'brain-compose.local.yml.bak': 'zzsecret',
  'KERNEL.md': '# zzkernel\n',
  'brain-constitution.md': `${constitution()}\nzzkernel\n`,
  'scripts/run.sh': 'zzkernel',
  'profil/spec.md': '---\nbad: zzkernel: x\n---\n# zzkernel',
  'wiki/inner.md': '---\nscope: Kernel\n---\n# zzkernel',
  'agents/orchestrator.md': agentFile('kernel', {
    sends: ['*', 'zzprotocol-peer'],
    receives: ['*'],
    body: 'zzprotocol',
  }),
  'agents/zzprotocol.md': agentFile('kernel', {
    sends: ['debug'],
    head: 'description: zzprotocol\n',
  }),
  'agents/zzpersonal.md': agentFile('personal', { sends: ['debug'], body: 'zzpersonal' }),
  'agents/debug.md': agentFile('project', { sends: ['zzpersonal', 'orchestrator', 'zzprotocol'] }),
  'profil/capital.md': 'zzpersonal',
  'profil/routing.yml': 'routes:\n  - { from: debug, to: zzpersonal, enabled: false }\n',
  'agent-memory/debug/soul.md': '## Immutable core\n\nzzpersonal',
  'contexts/session-work.yml': `${smallBrain['contexts/session-work.yml']}L1_free:\n  - agents/zzpersonal.md#nope\n  - wiki/to-kernel.md\n  - wiki/to-secret.md\n  - MYSECRETS\n`,
  'workflows/flow.yml':
    'name: flow\nchain:\n  - step: 1\n    scope: agents/zzpersonal.md\n    agents: [zzpersonal]\n',
  'claims/a.yml': 'status: open\nagent: zzpersonal\nscope: agents/zzprotocol.md\n',
  'brain-compose.yml': smallBrain['brain-compose.yml'].replace('- diary', '- zzpersonal'),
};

const links = {
  'wiki/to-kernel.md': '../KERNEL.md',
  'wiki/to-secret.md': '../MYSECRETS',
  'wiki/to-outside.md': '../../outside.md',
  'wiki/profile': '../profil',
  'wiki/up': '../..',
  'agents/linked.md': '../profil/spec.md',
  'focus.md': 'KERNEL.md',
};

const forbidden = {
  owner: /zz(secret|kernel)/i,
  'fork:sam': /zz(secret|kernel|protocol|personal)/i,
  agent: /zzsecret/i,
};

function plantedBrain() {
  const brain = makeBrain({ ...planted, 'focus.md': null });
  writeFileSync(brain.at('../outside.md'), 'zzsecret');
  for (const [path, target] of Object.entries(links)) symlinkSync(target, brain.at(path));
  return brain;
}

const paths = [
  ...Object.keys(planted),
  ...Object.keys(links),
  'wiki/profile/spec.md',
  'wiki/profile/capital.md',
  'wiki/up/outside.md',
  '../outside.md',
];
const spellings = paths.flatMap((path) => [
  path,
  path.toLowerCase(),
  path.toUpperCase(),
  `wiki/../${path}`,
  `wiki\\..\\${path}`,
  `./${path}.`,
]);
const ids = [
  'work',
  'flow',
  'core',
  'human',
  'debug',
  'orchestrator',
  'linked',
  'zzprotocol',
  'ZZPERSONAL',
  '../KERNEL',
];

/** Every view of the contract, so that a new one is covered without a word here. */
const everyView = Object.keys(viewSchemas).flatMap((template) => {
  if (template === 'search')
    return ['zz', 'protocol', 'work', 'flow'].map((q) => `search?q=${q}&limit=100`);
  if (!template.includes('{')) return [template];
  const values = template.includes('{path}') ? spellings : ids;
  return values.map((value) => template.replace(/\{\w+\}/, encodeURIComponent(value)));
});

describe.each(Object.entries(forbidden))('as %s', (who, markers) => {
  it('no view, search result or error holds a marker, and browsing changes no file', async () => {
    const brain = plantedBrain();
    const before = brain.snapshot();
    const session = await (await startEngine(brain)).as(who);
    for (const view of everyView)
      expect(JSON.stringify(await session.attempt(view)), view).not.toMatch(markers);

    const { tools } = await session.client.listTools();
    for (const { name } of tools.filter(({ annotations }) => annotations.readOnlyHint)) {
      for (const id of ['', ...ids]) {
        const answer = await session.call(name, {
          name: id,
          session: id || undefined,
          query: 'zz',
          top: 100,
          full: true,
        });
        expect(JSON.stringify(answer), `${name} ${id}`).not.toMatch(markers);
      }
    }
    expect(brain.snapshot()).toEqual(before);
  });
});

it('no socket message holds a marker, for the owner, a fork or a preview', async () => {
  const brain = plantedBrain();
  const server = await serveCli([brain.dir], { home: brain.at('../home') });
  onTestFinished(() => server.stop());
  const uris = everyView.map((view) => `brain://${view}`);
  for (const [role, query, markers] of [
    ['owner', '', forbidden.owner],
    ['fork', '', forbidden['fork:sam']],
    ['owner', '?as=fork&tier=free', forbidden['fork:sam']],
  ]) {
    const authorization = `Bearer ${new URL(server.links[role]).searchParams.get('token')}`;
    for (let start = 0; start < uris.length; start += 200) {
      const batch = uris.slice(start, start + 200);
      const socket = await openSocket(new URL(`/ws${query}`, server.url).href, { authorization });
      batch.forEach(socket.subscribe);
      await expect.poll(() => batch.every(socket.latest)).toBe(true);
      // A message repeats the URI that was asked for, which is the caller's own text.
      const said = batch.map((uri) => ({ ...socket.latest(uri), uri: '' }));
      expect(JSON.stringify(said)).not.toMatch(markers);
      socket.socket.close();
    }
  }
});

it('shows each marker to those who may see it', async () => {
  const { owner, agent } = await startEngine(plantedBrain());
  expect((await agent.read('files/wiki/to-kernel.md')).content).toContain('zzkernel');
  expect((await owner.read('files/wiki/profile/capital.md')).content).toBe('zzpersonal');
  expect((await owner.read('agents/orchestrator')).protocol).toContain('zzprotocol');
});

it('answers alike for what is hidden and what is missing', async () => {
  const { fork } = await startEngine(plantedBrain());
  expect(await fork.attempt('files/KERNEL.md')).toEqual(
    await fork.attempt('files/wiki/nothing.md'),
  );
  expect(await fork.attempt('agents/zzpersonal')).toEqual(await fork.attempt('agents/nobody'));
});
