import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { views } from '@/lib/api/features';
import { taskSchema } from '@/lib/contract/packet';
import type { Overview } from '@/lib/contract/views/overview';
import type { Action } from '@/lib/contract/write';
import { connectMcp, makeScratch } from '@/test/cli';
import { generateBrain } from '../brain';
import { alternate, median, ratioRow, timed, type Row } from '../measure';
import { addBulk, addPast, ONE_MONTH, TEN_YEARS } from '../old-brain';
import { serveFolder, SHELL_VIEWS } from './served';

const VIEWS = [...SHELL_VIEWS, 'graph', 'activity', 'state', 'ambient', 'health', 'proposals'];
const BRAINS = ['empty', 'old', 'bulk', 'month'];
const TITLES = ['An empty brain', 'Ten years', 'Bulk', 'One month'];
const STARTS = 9;
const READS = 5;
const RUNS = 30;
/** Long enough to hold a rescan. */
const IDLE_MS = 30_000;

type Server = Awaited<ReturnType<typeof serveFolder>>;

/** From Linux's own count, in hundredths of a second. */
function cpuMs({ child }: Server): number {
  const fields = readFileSync(`/proc/${child.pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? [];
  return (Number(fields[11]) + Number(fields[12])) * 10;
}

function generate(folder: string): void {
  if (existsSync(join(folder, 'outside'))) return;
  for (const name of BRAINS) generateBrain(join(folder, name), 10);
  addPast(join(folder, 'old'), TEN_YEARS);
  addPast(join(folder, 'month'), ONE_MONTH);
  addBulk(join(folder, 'bulk'), join(folder, 'outside'));
  mkdirSync(join(folder, 'outside'));
}

async function start(folder: string, name: string) {
  const began = performance.now();
  const server = await serveFolder(join(folder, name), join(folder, 'home'));
  await server.follow(VIEWS);
  return { server, wall: performance.now() - began, cpu: cpuMs(server) };
}

function ratios(
  measure: string,
  clock: number[],
  cpu: number[],
  index: number,
  most: number,
): Row[] {
  return Object.entries({ 'by the clock': clock, 'in CPU time': cpu }).map(([how, values]) => {
    const [ours = NaN, empty = NaN] = [values[index], values[0]];
    const detail = `${ours.toFixed(0)} against ${empty.toFixed(0)} ms`;
    return ratioRow(`${TITLES[index]}: ${measure}, ${how}`, ours / empty, most, detail);
  });
}

/** Asks again and again while the store is filled: the longest wait is how long the server was held. */
async function firstStart(folder: string, name: string): Promise<Row[]> {
  const began = performance.now();
  const { server, wall } = await start(folder, name);
  let longest = 0;
  let isIndexing = true;
  while (isIndexing) {
    const asked = performance.now();
    isIndexing = !!(await server.read<Overview>('overview')).indexing;
    longest = Math.max(longest, performance.now() - asked);
    await sleep(50);
  }
  const seconds = (performance.now() - began) / 1000;
  const peak = server.peakMegabytes();
  await server.close();
  const title = `${TITLES[BRAINS.indexOf(name)]}: a first start`;
  return [
    {
      measure: `${title}, until it answers and until all is read`,
      result: `${wall.toFixed(0)} ms and ${seconds.toFixed(0)} s, ${peak.toFixed(0)} MB at most`,
      target: '',
    },
    heldRow(`${title}, the longest wait`, longest),
  ];
}

function heldRow(measure: string, ms: number, what = ''): Row {
  return { measure, result: `${ms.toFixed(0)} ms${what}`, target: 'under 200 ms', met: ms < 200 };
}

/** Every view that needs no id, in the order of a visit, each for the first time since the start. */
async function firstReads(folder: string, role: 'owner' | 'fork'): Promise<Row[]> {
  const names = Object.keys(views).filter((name) => !/\/|agenda/.test(name));
  const brains = ['empty', 'month', 'old'];
  const times = brains.map(() => names.map((): number[] => []));
  for (let round = 0; round < READS; round++)
    for (const [index, name] of brains.entries()) {
      const server = await serveFolder(join(folder, name), join(folder, 'home'));
      for (const [at, view] of names.entries()) {
        const read = () => server.read(view, undefined, server.links[role]).catch(() => {});
        times[index]?.[at]?.push(await timed(read));
      }
      await server.close();
    }
  const [empty = [], month = [], old = []] = times.map((ofBrain) => ofBrain.map(median));
  const title = `${TITLES[1]}: the first read of each view as ${role}`;
  /** Every view that misses the target, or else the worst. */
  function against(what: string, base: number[]): Row[] {
    const reads = names
      .map((view, at) => ({ view, ms: old[at] ?? 0, baseMs: base[at] ?? 0 }))
      .sort((a, b) => b.ms / b.baseMs - a.ms / a.baseMs);
    return reads
      .filter(({ ms, baseMs }, rank) => rank === 0 || ms / baseMs > 3)
      .map(({ view, ms, baseMs }) => {
        const detail = `${view}, ${ms.toFixed(1)} against ${baseMs.toFixed(1)} ms`;
        return ratioRow(`${title}, against ${what}`, ms / baseMs, 3, detail);
      });
  }
  const longest = Math.max(...old);
  return [
    ...against('an empty brain', empty),
    // An empty brain has no rows to send, so this tells what the age itself costs.
    ...against('one month', month),
    heldRow(`${title}, the longest`, longest, ` (${names[old.indexOf(longest)]})`),
  ];
}

async function starts(folder: string): Promise<Row[]> {
  const cpu = BRAINS.map((): number[] => []);
  const clock = await alternate(BRAINS, STARTS, async (name) => {
    const started = await start(folder, name);
    await started.server.close();
    cpu[BRAINS.indexOf(name)]?.push(started.cpu);
    return started.wall;
  });
  return [1, 2].flatMap((index) =>
    ratios('a later start', clock.map(median), cpu.map(median), index, 2),
  );
}

/** A run is three writes: its start, the claim of its task, and the RETURN that ends it. */
async function writes(servers: Server[]): Promise<Row[]> {
  const clients = await Promise.all(servers.map(({ mcp }) => connectMcp(mcp)));
  async function run(client: (typeof clients)[number]): Promise<void> {
    async function act(action: Action) {
      const answer = await client.callTool({ name: 'brain_write', arguments: { action } });
      if (answer.isError) throw new Error(JSON.stringify(answer.structuredContent));
      return answer.structuredContent as { task?: unknown };
    }
    await act({ type: 'run.start', workflow: 'sweep' });
    const { id, token } = taskSchema.parse((await act({ type: 'task.claim' })).task);
    await act({ type: 'task.signal', task: id, token, signal: 'RETURN', payload: { result: {} } });
  }
  const before = servers.map(cpuMs);
  const clock = await alternate(
    clients,
    RUNS,
    async (client) => (await timed(() => run(client))) / 3,
  );
  const cpu = servers.map((server, index) => (cpuMs(server) - (before[index] ?? 0)) / RUNS / 3);
  await Promise.all(clients.map((client) => client.close()));
  return ratios("a run's write", clock.map(median), cpu, 1, 1.5);
}

async function searched(server: Server): Promise<Row> {
  const times = [];
  for (const word of ['sweep', 'tidy', 'nothing', 'closed', 'sweep'])
    times.push(await timed(() => server.read(`search?q=${word}`)));
  await sleep(IDLE_MS);
  return {
    measure: `${TITLES[1]}: a search, and memory after five`,
    result: `${median(times).toFixed(0)} ms, ${server.residentMegabytes().toFixed(0)} MB`,
    target: '',
  };
}

async function atRest(servers: Server[]): Promise<Row[]> {
  // V8 compacts its heap once, some 15 seconds after a start.
  await sleep(IDLE_MS);
  const before = servers.map(cpuMs);
  await sleep(IDLE_MS);
  return servers.flatMap((server, index) => {
    const percent = ((cpuMs(server) - (before[index] ?? 0)) / IDLE_MS) * 100;
    const megabytes = server.residentMegabytes();
    const title = TITLES[index];
    return [
      {
        measure: `${title}: idle`,
        result: `${percent.toFixed(2)}% of a core`,
        target: 'under 1%',
        met: percent < 1,
      },
      {
        measure: `${title}: memory`,
        result: `${megabytes.toFixed(0)} MB`,
        target: 'under 250 MB',
        met: megabytes < 250,
      },
    ];
  });
}

/** Set COSMOS_BENCH_DIR to keep the brains, which have 330,000 files, for the next time. */
export default async function age(): Promise<Row[]> {
  const scratch = makeScratch();
  const folder = process.env.COSMOS_BENCH_DIR ?? scratch.dir;
  generate(folder);
  rmSync(join(folder, 'home'), { recursive: true, force: true });
  const rows: Row[] = [];
  for (const name of BRAINS) rows.push(...(await firstStart(folder, name)));
  rows.push(...(await starts(folder)));
  for (const role of ['owner', 'fork'] as const) rows.push(...(await firstReads(folder, role)));
  const servers: Server[] = [];
  try {
    for (const name of BRAINS.slice(0, 3)) servers.push((await start(folder, name)).server);
    rows.push(...(await atRest(servers)), ...(await writes(servers.slice(0, 2))));
    return servers[1] ? [...rows, await searched(servers[1])] : rows;
  } finally {
    for (const server of servers) await server.close();
    scratch.remove();
  }
}
