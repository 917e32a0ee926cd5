import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { narrow } from '@/lib/contract/narrow';
import { viewSchemas } from '@/lib/contract/views';
import { dial } from '@/lib/mcp/dial';
import { EngineClient } from '@/lib/mcp/engine-client';
import { decodeNarrowing } from '@/lib/mcp/narrowing-header';
import { makeBrain } from '../brain';
import { connectMcp, makeScratch, serveCli, type Addresses } from '../cli';
import { agentFile, constitution } from '../small-brain';

type Role = 'owner' | 'fork' | 'agent';

const keyOf = ({ links, mcp }: Addresses, role: Role) =>
  role === 'agent' ? mcp.key : (new URL(links[role]).searchParams.get('token') ?? '');

async function serve(args: string[], home: string, key = '') {
  const server = await serveCli(args, { home, env: { COSMOS_ENGINE_KEY: key } });
  onTestFinished(async () => void (await server.stop()));
  return server;
}

function clientOf(server: Addresses, role: Role) {
  const requestInit = { headers: { 'x-api-key': keyOf(server, role) } };
  const client = new EngineClient(
    async () => new StreamableHTTPClientTransport(new URL(server.mcp.url), { requestInit }),
  );
  onTestFinished(() => client.close());
  return client;
}

async function serveRemote() {
  const { dir: home, remove } = makeScratch();
  onTestFinished(remove);
  const { dir } = makeBrain({
    'KERNEL.md': '# zzkernel marker\n',
    'brain-constitution.md': `${constitution()}\nzzkernel marker\n`,
    'agents/warden.md': agentFile('kernel', { body: 'zzprotocol marker' }),
    'profil/capital.md': 'zzpersonal marker',
  });
  const remote = await serve([dir], home);
  const serveLocal = (key: string) => serve(['--engine', remote.url], home, key);
  return { dir, home, remote, serveLocal };
}

/** The markers in all that a local credential can read, by view or by tool. */
async function markersSeen(server: Addresses, role: Role) {
  const client = await connectMcp({ url: server.mcp.url, key: keyOf(server, role) });
  const views = [
    ...Object.keys(viewSchemas).filter((name) => !name.includes('{')),
    ...['search?q=marker', 'agents/warden', 'sessions/work', 'files/KERNEL.md'],
  ];
  const { tools } = await client.listTools();
  const answers = await Promise.all([
    ...views.map((view) => client.readResource({ uri: `brain://${view}` }).catch(String)),
    ...tools.map(({ name }) =>
      client.callTool({
        name,
        arguments: name === 'brain_search' ? { query: 'marker', full: true } : {},
      }),
    ),
  ]);
  await client.close();
  return [...new Set(JSON.stringify(answers).match(/(?<=zz)[a-z]+/g))].sort().join(' ');
}

const [ALL, NO_KERNEL, NONE] = ['kernel personal protocol', 'personal protocol', ''];

test.each([
  [
    'owner',
    { owner: ['owner', NO_KERNEL, true], fork: ['fork', NONE, true], agent: ['agent', ALL, true] },
  ],
  [
    'fork',
    { owner: ['fork', NONE, true], fork: ['fork', NONE, true], agent: ['fork', NONE, false] },
  ],
  [
    'agent',
    { owner: ['agent', NO_KERNEL, true], fork: ['fork', NONE, false], agent: ['agent', ALL, true] },
  ],
] as const)('under the %s key, each local role gets what both allow', async (key, expected) => {
  const { dir, remote, serveLocal } = await serveRemote();
  const local = await serveLocal(keyOf(remote, key));
  for (const role of ['owner', 'fork', 'agent'] as const) {
    const client = clientOf(local, role);
    const { view } = await client.read('overview');
    const { ok } = await client.write({ path: `wiki/${role}.md`, content: role });
    expect([view, await markersSeen(local, role), ok], role).toEqual(expected[role]);
  }
  expect(readFileSync(`${dir}/wiki/owner.md`, 'utf8')).toBe('owner');
});

test('it starts while the engine is down, goes live, and outlasts a restart', async () => {
  const { dir, home, remote, serveLocal } = await serveRemote();
  const restart = () => serve([dir, '--port', new URL(remote.url).port], home);
  await remote.stop();
  const local = await serveLocal(keyOf(remote, 'owner'));
  const socket = new WebSocket(`${local.url.replace('http', 'ws')}/ws`, {
    headers: { 'x-api-key': keyOf(local, 'owner') },
  });
  onTestFinished(() => socket.terminate());
  let latest = '';
  socket.on('message', (data) => (latest = String(data).includes('"uri"') ? String(data) : latest));
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'subscribe', uri: 'brain://files/focus.md' }));
  await expect.poll(() => latest).toMatch(/does not answer.*"lost":true/);

  const second = await restart();
  await expect.poll(() => latest).toContain('The démo');
  await second.stop('SIGKILL');
  await expect.poll(() => latest).toContain('"lost":true');
  const third = await restart();
  await expect.poll(() => latest).toContain('The démo');
  writeFileSync(`${dir}/focus.md`, 'Changed.');
  await expect.poll(() => latest).toContain('Changed.');
  third.child.kill('SIGSTOP');
  await expect.poll(() => latest).toContain('"lost":true');
});

test('a wrong key is named as the cause, and never printed', async () => {
  const local = await (await serveRemote()).serveLocal('zzwrong-key');
  const answer = connectMcp(local.mcp);
  await expect(answer).rejects.toThrow('refused the key. Set COSMOS_ENGINE_KEY');
  const { stdout, stderr } = await local.stop();
  expect(stderr).toContain('refused the key');
  expect(stdout + stderr).not.toContain('zzwrong-key');
});

test('a redirect is not followed', async () => {
  const paths: unknown[] = [];
  const server = createServer(({ url }, response) => {
    paths.push(url);
    response.writeHead(307, { location: '/elsewhere' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const url = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`);
  await expect(dial({ url, key: 'key' }, { kind: 'owner' })).rejects.toThrow('redirects');
  expect(paths).toEqual(['/mcp']);
});

test('asking for another principal never widens a key', () => {
  const sam = { kind: 'fork', name: 'sam', readOnly: true } as const;
  expect(narrow(sam, { kind: 'fork', name: 'kim', previewTier: 'full' })).toEqual(sam);
  expect(narrow({ kind: 'agent', name: 'sam' }, sam).name).not.toBe('sam');
  const watcher = { kind: 'owner', readOnly: true } as const;
  expect(narrow(watcher, { kind: 'agent' })).toMatchObject({ readOnly: true, forPerson: true });
  for (const header of ['{"kind":"runner"}', '{"kind":"fork","name":"../a"}', '%']) {
    expect(() => decodeNarrowing(header)).toThrow('must be percent-encoded JSON');
  }
});
