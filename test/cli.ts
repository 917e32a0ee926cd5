import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { sealedEnvironment } from './sealed-environment';

export const cliPath = fileURLToPath(new URL('../dist/cosmos.js', import.meta.url));

export interface CliOptions {
  home: string;
  cwd?: string;
  env?: Record<string, string>;
  /** The command line up to the arguments of `cosmos`, to run it under a limit or as someone else. */
  command?: string[];
}

/** What `cosmos serve --json` prints. */
export interface Addresses {
  url: string;
  links: { owner: string; fork: string };
  mcp: { url: string; key: string };
}

export function makeScratch() {
  const dir = mkdtempSync(path.join(tmpdir(), 'cosmos-'));
  return { dir, remove: () => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }) };
}

function spawnCli(args: string[], { home, cwd, env, command }: CliOptions) {
  const [program = process.execPath, ...leading] = command ?? [process.execPath, cliPath];
  const sealed = sealedEnvironment(home, env);
  const child = spawn(program, [...leading, ...args], {
    cwd,
    env: sealed.env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  child.once('close', sealed.remove);
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (chunk) => (output.stdout += chunk));
  child.stderr.on('data', (chunk) => (output.stderr += chunk));
  const ended = once(child, 'close').then(() => ({ code: child.exitCode, ...output }));
  return { child, ended };
}

/** Runs the built command to its end. */
export function runCli(args: string[], options: CliOptions) {
  return spawnCli(args, options).ended;
}

/** Starts the built `cosmos serve` on a free port, unless `args` names one. */
export async function serveCli(args: string[], options: CliOptions) {
  const { child, ended } = spawnCli(
    ['serve', '--port', '0', '--no-open', '--json', ...args],
    options,
  );
  const addresses = await new Promise<Addresses>((resolve, reject) => {
    createInterface(child.stdout).once('line', (line) => resolve(JSON.parse(line)));
    void ended.then(({ stderr }) => reject(new Error(`cosmos serve ended: ${stderr}`)));
  });
  return {
    ...addresses,
    child,
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      // A test may have frozen the process to imitate a silent socket.
      if (process.platform !== 'win32') child.kill('SIGCONT');
      return ended;
    },
  };
}

export async function connectMcp({ url, key }: Addresses['mcp']): Promise<Client> {
  const client = new Client({ name: 'test', version: '0' });
  const requestInit = { headers: { 'x-api-key': key } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  return client;
}

/** The same login as `link`, landing on `page`, such as `/state?claim=x`. */
export function linkTo(link: string, page: string): string {
  const target = new URL(page, link);
  new URL(link).searchParams.forEach((value, key) => target.searchParams.set(key, value));
  return target.href;
}
