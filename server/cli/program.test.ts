import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { CLOSE_REVOKED } from '@/lib/contract/connection';
import { cliPath, connectMcp, makeScratch, runCli, serveCli } from '@/test/cli';
import { openSocket } from '@/test/socket';

let cwd: string;
let home: string;

beforeEach(() => {
  const scratch = makeScratch();
  cwd = scratch.dir;
  home = path.join(cwd, 'home');
  // Registered first, so it runs after the servers have stopped and write there no more.
  onTestFinished(scratch.remove);
});

const cli = (...args: string[]) => runCli(args, { home, cwd });

async function serve(...args: string[]) {
  const server = await serveCli(args, { home, cwd });
  onTestFinished(async () => void (await server.stop()));
  return server;
}

async function logIn(link: string) {
  const { headers } = await fetch(link, { redirect: 'manual' });
  return { cookie: headers.get('set-cookie')?.split(';')[0] ?? '' };
}

async function expectOneLine(args: string[], cause: RegExp) {
  const { code, stdout, stderr } = await cli(...args);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(/^cosmos: .*\n$/);
  expect(stderr).toMatch(cause);
}

test.each([
  [['missing'], /missing/],
  [['serve', '.'], /brain/],
  [['mcp', 'missing'], /missing/],
  [['mcp', '.', '--as', 'runner'], /Use owner/],
  [['--port', '70000'], /0 to 65535/],
  [['--host', ''], /Use an address/],
  [['--public-url', 'https://cosmos.example/path'], /no path/],
  [['link', 'revoke', 'nobody'], /link list/],
  [['link', 'create', '../x'], /cannot name/],
  [['link', 'create', 'fork', '--role', 'owner'], /reserved/],
])('%j fails with one clear line', expectOneLine);

test('init makes a live brain with no faults, and overwrites nothing', async () => {
  await cli('init', 'brain');
  await expectOneLine(['init', 'brain'], /not an empty folder/);
  const { url, mcp } = await serve('brain');
  await expectOneLine(['brain', '--port', new URL(url).port], /already in use/);

  const agent = await connectMcp(mcp);
  const [content] = (await agent.readResource({ uri: 'brain://state' })).contents;
  await agent.close();
  expect(JSON.parse(Object(content).text)).toMatchObject({
    totals: { active: 2, stale: 1 },
    diagnostics: [],
  });
});

test('links, cookies and edits of the example outlive a restart', async () => {
  const first = await serve();
  const headers = await logIn(first.links.owner);
  expect((await first.stop()).code).toBe(0);
  const inExample = (name: string) => path.join(home, 'example', name);
  writeFileSync(inExample('now.md'), 'Mine');
  rmSync(inExample('agents/debug.md'));

  // A file that the record does not know stands for one that a newer example adds.
  const record = JSON.parse(readFileSync(`${home}/example.json`, 'utf8'));
  delete record.files['focus.md'];
  writeFileSync(`${home}/example.json`, JSON.stringify(record));
  rmSync(inExample('focus.md'));

  const second = await serve('--port', new URL(first.url).port);
  expect(second.links).toEqual(first.links);
  expect((await fetch(second.url, { headers })).status).toBe(200);
  expect(readFileSync(inExample('now.md'), 'utf8')).toBe('Mine');
  expect(existsSync(inExample('agents/debug.md'))).toBe(false);
  expect(existsSync(inExample('focus.md'))).toBe(true);
  const files = readdirSync(`${home}/credentials`);
  expect(files.map((name) => statSync(`${home}/credentials/${name}`).mode & 0o777)).toEqual([
    0o600,
  ]);
});

test('another process creates and revokes a link of the running brain', async () => {
  await cli('init', 'brain');
  const { url } = await serve('brain');
  const { link, token } = JSON.parse(
    (await cli('link', 'create', 'guest', '--read-only', '--json')).stdout,
  );
  const { subscribe, latest, closed } = await openSocket(`${url}/ws`, await logIn(link));
  subscribe('brain://overview');
  await expect
    .poll(() => latest('brain://overview'))
    .toMatchObject({ data: { principal: 'fork:guest', readOnly: true } });
  const { stdout } = await cli('link', 'list', '--json');
  expect(stdout).toContain('guest');
  expect(stdout).not.toContain(token);

  const otherBrain = await serve();
  expect((await fetch(`${otherBrain.url}/?token=${token}`)).status).toBe(401);
  await cli('link', 'revoke', 'guest', '--brain', 'brain');
  expect(await closed).toBe(CLOSE_REVOKED);
});

test('mcp answers what was piped in, then exits', async () => {
  await cli('init', 'brain');
  const request = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'brain_focus' } };
  const { status, stdout } = spawnSync(process.execPath, [cliPath, 'mcp', 'brain'], {
    cwd,
    input: `${JSON.stringify({ ...request, params: { ...request.params, arguments: {} } })}\n`,
    encoding: 'utf8',
    timeout: 50_000,
  });
  expect(status).toBe(0);
  expect(stdout).toContain('Ship Harbor');
});
