import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { HOUR } from '@/lib/base/time';
import { cliPath, makeScratch } from '@/test/cli';
import { makeRepository } from '@/test/repository';
import { sealedEnvironment } from '@/test/sealed-environment';
import { generateBrain } from '../brain';
import { alternate, median, ratioRow, timed, type Row } from '../measure';
import { addAudit } from '../old-brain';
import { serveFolder } from './served';

type Server = Awaited<ReturnType<typeof serveFolder>>;

const TICKS = 100;
const ROUNDS = 5;

function compared(measure: string, [small = [], large = []]: number[][], most: number): Row {
  const detail = `${median(large).toFixed(0)} against ${median(small).toFixed(0)} ms`;
  return ratioRow(measure, median(large) / median(small), most, detail);
}

/** How long `work` takes, and the longest that a small request has to wait meanwhile. */
async function probed(server: Server, work: () => Promise<unknown>) {
  let [isOver, held] = [false, 0];
  const taken = timed(work).finally(() => (isOver = true));
  while (!isOver) {
    held = Math.max(held, await timed(async () => (await fetch(`${server.url}/mcp`)).text()));
    await sleep(20);
  }
  return { taken: await taken, held };
}

function heldRow(measure: string, held: number): Row {
  const result = `${held.toFixed(0)} ms`;
  return { measure: `${measure}: longest hold`, result, target: 'under 200 ms', met: held < 200 };
}

/** A commit every eight hours until now, each of which changes a note. */
function addCommits(dir: string, count: number): void {
  makeRepository(dir);
  const commits = Array.from({ length: count }, (_, index) => {
    const at = Math.floor((Date.now() - (count - 1 - index) * 8 * HOUR) / 1000);
    const data = (text: string) => `data ${text.length}\n${text}\n`;
    const file = `M 100644 inline wiki/page-${index % 200}.md\n${data(`# Page\n\n${dir} ${index}\n`)}`;
    return `commit refs/heads/main\ncommitter Ada <ada@example.org> ${at} +0000\n${data(`docs: revise page ${index}`)}${file}`;
  });
  execFileSync('git', ['-C', dir, 'fast-import', '--quiet'], { input: commits.join('') });
}

function brainIn(folder: string, name: string): string {
  generateBrain(join(folder, name), 10);
  for (const each of ['todo', 'wiki', '.cosmos'])
    mkdirSync(join(folder, name, each), { recursive: true });
  return join(folder, name);
}

const serve = (dir: string, flags: string[] = []) => serveFolder(dir, `${dir}-home`, flags);

async function savedNote(folder: string): Promise<Row[]> {
  const pages = [];
  let first = { taken: 0, held: 0 };
  // All are made first: that blocks this process for a minute, and a silent page is disconnected.
  const brains = (
    [
      [10, 20],
      [50, 5000],
    ] as const
  ).map(([repositories, commits]) => {
    const dir = brainIn(folder, `today-${repositories}`);
    addCommits(dir, commits);
    const flags = Array.from({ length: repositories - 1 }, (_, index) => {
      addCommits(`${dir}-${index}`, commits);
      return ['--project', `p${index}=${dir}-${index}`];
    });
    return { dir, flags: flags.flat() };
  });
  for (const { dir, flags } of brains) {
    const server = await serve(dir, flags);
    first = await probed(server, () => server.read('journal'));
    pages.push({ server, ...(await server.follow(['journal', 'overview', 'notifications'])) });
  }
  const times = await alternate(pages, 30, async ({ server, sees }, round) => {
    const path = `wiki/saved-${round}.md`;
    return timed(() => Promise.all([sees(path), server.write({ path, content: 'Saved.\n' })]));
  });
  for (const { server } of pages) await server.close();
  return [
    compared(
      'One saved note with Today open, 50 repositories of 5,000 commits against 10 of 20',
      times,
      2,
    ),
    heldRow(`The first Today with those 50 (${first.taken.toFixed(0)} ms)`, first.held),
  ];
}

async function ticks(folder: string): Promise<Row[]> {
  const dirs = [];
  for (const length of [500, 5000]) {
    const dir = brainIn(folder, `ticks-${length}`);
    const item = (index: number) => `- [ ] Check the totals of order ${index} against the ledger\n`;
    let content = `# Shop\n\n${Array.from({ length }, (_, index) => item(index)).join('')}`;
    writeFileSync(`${dir}/todo/shop.md`, content);
    const server = await serve(dir);
    for (let tick = 0; tick < TICKS; tick++) {
      const line = item((tick * length) / TICKS);
      content = content.replace(line, line.replace('[ ]', '[x]'));
      await server.write({ path: 'todo/shop.md', content });
    }
    await server.close();
    dirs.push(dir);
  }
  let held = 0;
  const times = await alternate(dirs, ROUNDS, async (dir) => {
    const server = await serve(dir);
    const read = await probed(server, () => server.read('journal'));
    await server.close();
    held = Math.max(held, read.held);
    return read.taken;
  });
  const measure = 'The first Today after 100 ticks';
  return [compared(`${measure}, 5,000 lines against 500`, times, 2), heldRow(measure, held)];
}

/** The CPU time that a session's engine and its children take until they rest, by Linux's count. */
async function untilIdle(dir: string): Promise<number> {
  const { env, remove } = sealedEnvironment(`${dir}-home`);
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [cliPath, 'mcp', dir],
    env: env as Record<string, string>,
  });
  const client = new Client({ name: 'bench', version: '0' });
  await client.connect(transport);
  await client.listTools();
  let [before, used] = [-1, 0];
  while (used !== before) {
    await sleep(300);
    const fields = readFileSync(`/proc/${transport.pid}/stat`, 'utf8').split(') ')[1]?.split(' ');
    [before, used] = [
      used,
      (fields ?? []).slice(11, 15).reduce((sum, each) => sum + Number(each), 0),
    ];
  }
  await client.close();
  remove();
  return used * 10;
}

async function session(folder: string): Promise<Row[]> {
  const dirs = [10, 5000].map((commits) => {
    const dir = brainIn(folder, `session-${commits}`);
    addCommits(dir, commits);
    return dir;
  });
  const times = await alternate(dirs, ROUNDS, untilIdle);
  return [compared("A session's cosmos mcp until idle, 5,000 commits against 10", times, 1.3)];
}

async function longLog(folder: string): Promise<Row[]> {
  const dirs = [brainIn(folder, 'no-log'), brainIn(folder, 'long-log')] as const;
  addAudit(dirs[1], Date.now());
  const first = await serve(dirs[1]);
  const { taken, held } = await probed(first, () => first.read('history'));
  await first.close();
  const samples = new Map<string, number[][]>();
  await alternate([0, 1, 2, 3], ROUNDS, async (turn) => {
    const [size, role] = [turn % 2, turn < 2 ? 'owner' : 'fork'] as const;
    const note = (measure: string, time: number) => {
      samples.set(measure, samples.get(measure) ?? [[], []]);
      return samples.get(measure)?.[size]?.push(time) ?? 0;
    };
    const began = performance.now();
    const server = await serve(dirs[size] ?? '');
    note('a later start', performance.now() - began);
    for (const view of ['notifications', 'journal', 'history'])
      note(
        `the first ${view}, as ${role}`,
        await timed(() => server.follow([view], server.links[role])),
      );
    await server.close();
    return 0;
  });
  return [
    heldRow(`A first reading of 500,000 audit lines (${taken.toFixed(0)} ms)`, held),
    ...[...samples].map(([measure, times]) =>
      compared(
        `500,000 audit lines against none: ${measure}`,
        times,
        measure.endsWith('start') ? 2 : 3,
      ),
    ),
  ];
}

export default async function history(): Promise<Row[]> {
  const scratch = makeScratch();
  const rows: Row[] = [];
  try {
    for (const measure of [savedNote, ticks, session, longLog])
      rows.push(...(await measure(scratch.dir)));
    return rows;
  } finally {
    scratch.remove();
  }
}
