import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { makeBrain } from '../brain';
import { freePort, serveBrain, tokenOf } from './served';

const nginx = ['nginx', '/usr/sbin/nginx'].find((name) => spawnSync(name, ['-v']).status === 0);

/** Runs the configuration of the manual, with only its ports and folders changed. */
function startNginx(brain, port, upstream) {
  const dir = brain.at('../nginx');
  const [, documented] = /```nginx\n([^]*?)```/.exec(readFileSync('docs/deployment.md', 'utf8'));
  const site = documented
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replace(/(?<=proxy_pass http:\/\/127.0.0.1:)\d+/, upstream)
    .replace(/\/etc\/ssl\/cosmos|\/var\/log\/nginx/g, dir);
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((name) => `${name}_temp_path ${dir}/${name};`)
    .join('\n');
  brain.put(
    '../nginx/nginx.conf',
    `daemon off; master_process off; pid ${dir}/pid; events {} http { ${folders}\n${site} }`,
  );
  const certificate =
    'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=cosmos.example -addext subjectAltName=DNS:cosmos.example';
  execFileSync('openssl', certificate.split(' '), { cwd: dir, stdio: 'ignore' });
  const child = spawn(nginx, ['-e', 'stderr', '-c', `${dir}/nginx.conf`], { stdio: 'inherit' });
  const ended = once(child, 'close');
  onTestFinished(async () => void (child.kill() && (await ended)));
  return brain.bytes('../nginx/cert.pem');
}

it.skipIf(!nginx)('logs in, deep-links, streams and writes behind nginx', async () => {
  const brain = makeBrain();
  const upstream = await freePort();
  const port = await freePort();
  const origin = `https://cosmos.example:${port}`;
  const args = ['--port', String(upstream), '--public-url', origin];
  const { links, mcp } = await serveBrain(brain, { args });
  const tls = { ca: startNginx(brain, port, upstream), servername: 'cosmos.example' };
  const host = new URL(origin).host;
  async function ask(path, headers = {}, body = undefined) {
    const sent = request(`https://127.0.0.1:${port}${path}`, {
      ...tls,
      method: body ? 'POST' : 'GET',
      headers: { host, 'content-type': 'application/json', ...headers },
    });
    const [response] = await once(sent.end(JSON.stringify(body)), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }

  expect(new URL(links.owner).origin).toBe(origin);
  await expect.poll(async () => (await ask('/')).status).toBe(401);
  const login = await ask(`/sessions?session=work&token=${tokenOf(links.owner)}`);
  expect(login).toMatchObject({ status: 302, headers: { location: '/sessions?session=work' } });
  expect(login.headers['set-cookie'][0]).toMatch(/HttpOnly.*Secure/);
  const browser = { cookie: login.headers['set-cookie'][0].split(';')[0], origin };
  const page = await ask(login.headers.location, browser);
  const [script] = /\/_next\/[^"]+\.js/.exec(page.body);
  expect((await ask(script, browser)).status).toBe(200);

  const socket = new WebSocket(`wss://127.0.0.1:${port}/ws`, {
    ...tls,
    headers: { host, ...browser },
  });
  onTestFinished(() => socket.terminate());
  let shown;
  socket.on('message', (data) => (shown = JSON.parse(data).data?.content ?? shown));
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'subscribe', uri: 'brain://files/wiki/guide.md' }));
  await expect.poll(() => shown).toBe(brain.text('wiki/guide.md'));
  const content = 'Past the default limit of nginx.\n'.repeat(40_000);
  expect((await ask('/api/write', browser, { path: 'wiki/guide.md', content })).status).toBe(200);
  await expect.poll(() => shown === content).toBe(true);

  const elsewhere = { ...browser, origin: 'https://other.example' };
  expect((await ask('/api/write', elsewhere, { path: 'wiki/a.md', content: '' })).status).toBe(403);
  const agent = { 'x-api-key': mcp.key, accept: 'application/json, text/event-stream' };
  const clientInfo = { name: 'test', version: '0' };
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo };
  const hello = await ask('/mcp', agent, { jsonrpc: '2.0', id: 1, method: 'initialize', params });
  expect(hello.body).toContain('serverInfo');
  expect(brain.text('../nginx/cosmos.log')).toContain('GET /sessions 302');
  expect(brain.text('../nginx/cosmos.log')).not.toContain(tokenOf(links.owner));
});
