import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import type { RunView } from '@/lib/contract/views/workflows';
import { makeBrain, wrapClient } from '../brain';
import { connectMcp, serveCli } from '../cli';

const example = fileURLToPath(new URL('../../examples/brain', import.meta.url));

/** Each executor logs its call, then runs the test's script with `task` and `hang` in reach. */
const PRELUDE = `
const fs = require('node:fs');
const input = fs.readFileSync(0, 'utf8');
const { task } = JSON.parse(input.trim().split('\\n').at(-1)).payload.context;
const log = (pid) => fs.appendFileSync(__dirname + '/calls', JSON.stringify(
  { pid, step: task.step, input, args: process.argv.slice(2), env: Object.keys(process.env) }) + '\\n');
const hang = () => log(require('node:child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)']).pid);
log(process.pid);
`;

interface Call {
  pid: number;
  step: string;
  input: string;
  args: string[];
  env: string[];
}

export const chain = (steps: number, extra = '') =>
  `name: job\n${extra}chain:\n` +
  Array.from(
    { length: steps },
    (_, index) => `  - { step: ${index + 1}, type: code, scope: projets/, agents: [debug] }\n`,
  ).join('');

/** A copy of the example, with a one-step workflow `job`, to serve with the built command. */
export function exampleBrain(files: Record<string, string | null> = {}) {
  const brain = makeBrain({ 'workflows/job.yml': chain(1), ...files }, example);
  const beside = (name: string) => path.join(brain.dir, '..', name);

  function executor(script: string) {
    writeFileSync(beside('the executor.cjs'), PRELUDE + script);
    return `"${process.execPath}" "${beside('the executor.cjs')}"`;
  }

  function calls(): Call[] {
    const log = existsSync(beside('calls')) ? readFileSync(beside('calls'), 'utf8') : '';
    return log
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  }

  async function serve(args: string[] = [], env: Record<string, string> = {}) {
    const server = await serveCli([brain.dir, ...args], {
      home: beside('home'),
      env: { COSMOS_EXECUTOR: '', ...env },
    });
    onTestFinished(async () => void (await server.stop()));
    async function as(role: 'owner' | 'fork' | 'agent') {
      const key =
        role === 'agent'
          ? server.mcp.key
          : (new URL(server.links[role]).searchParams.get('token') ?? '');
      const client = await connectMcp({ url: server.mcp.url, key });
      onTestFinished(() => client.close());
      return wrapClient(client);
    }
    const owner = await as('owner');
    const read = (run: string): Promise<RunView> => owner.read(`runs/${run}`);

    async function start(workflow = 'job', by = owner): Promise<string> {
      const started = await by.act({ type: 'run.start', workflow });
      expect(started).toMatchObject({ ok: true });
      return started.run;
    }
    async function reaches(run: string, status: RunView['status']) {
      await expect.poll(() => read(run), { timeout: 40_000 }).toMatchObject({ status });
      return read(run);
    }
    async function question(run: string) {
      const open = async () => (await read(run)).interactions.find((each) => each.open);
      await expect.poll(open).toBeDefined();
      return (await open())!;
    }
    async function answer(run: string, answers?: Record<string, string | undefined>) {
      const { id, token } = await question(run);
      const action = { type: 'interaction.answer', id, token, decision: 'approve', answers };
      expect(await owner.act(action)).toMatchObject({ ok: true });
    }
    return { ...server, as, owner, read, start, reaches, question, answer };
  }

  return { ...brain, executor, calls, serve };
}
