import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { makeBrain } from './brain';
import { cliPath, makeScratch, serveCli } from './cli';

const inspector = createRequire(import.meta.url).resolve(
  '@modelcontextprotocol/inspector-cli/build/index.js',
);

const STOCK_TOOLS = [
  'agents',
  'boot',
  'decisions',
  'focus',
  'search',
  'state',
  'workflows',
  'write',
];

async function inspect(...args: string[]) {
  // The Inspector looks for its own package.json from the working folder.
  const cwd = path.dirname(inspector);
  const { stdout } = await promisify(execFile)(process.execPath, [inspector, ...args], { cwd });
  return JSON.parse(stdout);
}

async function overHttp(dir: string) {
  const { dir: home, remove } = makeScratch();
  const { mcp, stop } = await serveCli([dir], { home });
  onTestFinished(() => stop().then(remove));
  return [mcp.url, '--transport', 'http', '--header', `x-api-key: ${mcp.key}`];
}

test.each([
  ['stdio', async (dir: string) => [process.execPath, cliPath, 'mcp', dir]],
  ['HTTP', overHttp],
])('the MCP Inspector lists and calls the tools over %s', async (_, targetOf) => {
  const { dir } = makeBrain({});
  const target = await targetOf(dir);
  const call = (tool: string, ...args: string[]) =>
    inspect(
      ...target,
      '--method',
      'tools/call',
      '--tool-name',
      tool,
      ...args.flatMap((arg) => ['--tool-arg', arg]),
    );

  const { tools } = await inspect(...target, '--method', 'tools/list');
  expect(tools.map(({ name }: { name: string }) => name).sort()).toEqual(
    STOCK_TOOLS.map((name) => `brain_${name}`),
  );
  expect((await call('brain_boot')).content[0].text).toContain('Shipping.');
  expect((await call('brain_search', 'query=install', 'top=1')).content[0].text).toContain(
    'wiki/guide.md',
  );
  await call('brain_write', 'path=wiki/new.md', 'content=Hello');
  expect(readFileSync(`${dir}/wiki/new.md`, 'utf8')).toBe('Hello');
  expect(await call('brain_agents', 'name=nobody')).toMatchObject({ isError: true });
});
