import type { BrowserContext } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { iso } from '@/lib/base/text/time';
import { sumUsage } from '@/lib/base/text/usage';
import type { Live } from '@/lib/contract/views/live';
import { makeScratch } from '@/test/cli';
import { generateBrain } from '../brain';
import { withBrowser } from '../browser/chromium';
import { median, ratioRow, spread, timed, type Row } from '../measure';
import { TranscriptMaker } from '../transcripts';
import { serveFolder } from './served';

const MB = 1024 * 1024;
const ROUNDS = 7;
const APPENDS = 20;

/** Installed for the run: it has a package for each platform, which a lock file would have to list. */
function installCcusage(folder: string): string {
  const flags = ['--silent', '--ignore-scripts', '--prefix', folder];
  execFileSync('npm', ['install', ...flags, 'ccusage@20.0.24']);
  return join(folder, 'node_modules', 'ccusage', 'package.json');
}

function runCcusage(manifest: string, config: string) {
  const { bin } = JSON.parse(readFileSync(manifest, 'utf8')) as { bin: { ccusage: string } };
  const flags = ['claude', 'session', '--offline', '--json'];
  const env = {
    PATH: process.env.PATH,
    HOME: config,
    CLAUDE_CONFIG_DIR: config,
    NODE_ENV: 'production',
  } as const;
  const output = execFileSync(process.execPath, [join(dirname(manifest), bin.ccusage), ...flags], {
    env,
    maxBuffer: 256 * MB,
  });
  const { totals } = JSON.parse(String(output)) as { totals: Record<string, number> };
  return {
    input: totals.inputTokens,
    output: totals.outputTokens,
    cacheRead: totals.cacheReadTokens,
    cacheWrite: totals.cacheCreationTokens,
  };
}

/** Serves, and waits until every transcript is read. With no folder, this is the bare start that the others are net of. */
async function index(brain: string, home: string, transcripts?: string) {
  const start = performance.now();
  const served = await serveFolder(brain, home, transcripts ? ['--transcripts', transcripts] : []);
  const waits: number[] = [];
  let live: Live;
  do waits.push(await timed(async () => (live = await served.read<Live>('live?all=1&limit=1'))));
  while (live!.indexing && (await sleep(10, true)));
  const milliseconds = performance.now() - start;
  return {
    served,
    milliseconds,
    waits,
    usage: sumUsage(live!.usageBy.day.map(({ usage }) => usage)),
  };
}

async function appendsOnScreen(
  browser: BrowserContext,
  served: Awaited<ReturnType<typeof serveFolder>>,
  transcripts: string,
  maker: TranscriptMaker,
) {
  const page = await browser.newPage();
  await page.goto(served.links.owner);
  await page.goto(`${served.url}/live`);
  const file = join(transcripts, '-work-project-0', 'now.jsonl');
  const lines = (records: Iterable<object>) =>
    [...records].map((record) => `${JSON.stringify(record)}\n`).join('');
  appendFileSync(file, lines(maker.session('now', 'project-0', Date.now() - 60_000, 6, true)));
  const samples: number[] = [];
  for (let round = 0; round < APPENDS + 3; round++) {
    const text = `Appended ${round}.`;
    const seen = page.waitForFunction((wanted) => document.body.innerText.includes(wanted), text, {
      polling: 5,
    });
    await sleep(100);
    const message = { role: 'assistant', content: [{ type: 'text', text }] };
    samples.push(
      await timed(
        () => (
          appendFileSync(file, lines([{ type: 'assistant', message, timestamp: iso(Date.now()) }])),
          seen
        ),
      ),
    );
  }

  return samples.slice(3);
}

async function measure(megabytes: number, rounds: number) {
  const scratch = makeScratch();
  const [brain, config] = [join(scratch.dir, 'brain'), join(scratch.dir, 'claude')];
  const transcripts = join(config, 'projects');
  const ccusage = installCcusage(join(scratch.dir, 'ccusage'));
  const empty = join(scratch.dir, 'empty');
  mkdirSync(join(empty, 'projects'), { recursive: true });
  generateBrain(brain, 100);
  const maker = new TranscriptMaker(brain);
  maker.fill(transcripts, megabytes * MB);

  const times = {
    ccusage: [] as number[],
    ccusageBare: [] as number[],
    bare: [] as number[],
    first: [] as number[],
    second: [] as number[],
    waits: [] as number[],
    memory: [] as number[],
  };
  let same = true;
  let appends: number[] = [];
  for (let round = 0; round < rounds; round++) {
    let theirs: unknown;
    times.ccusage.push(await timed(() => (theirs = runCcusage(ccusage, config))));
    times.ccusageBare.push(await timed(() => runCcusage(ccusage, empty)));
    const home = join(scratch.dir, `home-${round}`);
    // The very first start also makes the home, and taking that off the others would flatter them.
    await (await index(brain, home)).served.close();
    const bare = await index(brain, home);
    times.bare.push(bare.milliseconds);
    await bare.served.close();
    const first = await index(brain, home, transcripts);
    times.first.push(first.milliseconds);
    times.waits.push(...first.waits);
    times.memory.push(first.served.peakMegabytes());
    await first.served.close();
    const second = await index(brain, home, transcripts);
    times.second.push(second.milliseconds);
    same &&= [first.usage, second.usage].every(
      (usage) => JSON.stringify(usage) === JSON.stringify(theirs),
    );
    if (round === ROUNDS - 1)
      appends = await withBrowser((browser) =>
        appendsOnScreen(browser, second.served, transcripts, maker),
      );
    await second.served.close();
  }
  scratch.remove();
  return { ...times, same, appends };
}

export default async function sessions(): Promise<Row[]> {
  const { ccusage, ccusageBare, bare, first, second, waits, memory, same, appends } = await measure(
    500,
    ROUNDS,
  );
  /** Each program is timed less its own start with no transcripts, and then with it. */
  const against = (name: string, ours: number[], target: number): Row[] => {
    const [whole, theirWhole] = [median(ours), median(ccusage)];
    // Noise can make a start with transcripts the quicker of the two.
    const [net, theirNet] = [Math.max(0, whole - median(bare)), theirWhole - median(ccusageBare)];
    const both = (a: number, b: number) => `${a.toFixed(0)} against ${b.toFixed(0)} ms`;
    return [
      ratioRow(`${name}, against ccusage`, net / theirNet, target, both(net, theirNet)),
      {
        measure: 'The same with the start of each program',
        result: `${(whole / theirWhole).toFixed(2)}× (${both(whole, theirWhole)})`,
        target: '',
      },
    ];
  };
  const peak = Math.max(...memory);
  const rows: Row[] = [
    {
      measure: 'Token totals of 500 MB of transcripts, against ccusage',
      result: same ? 'the same' : 'different',
      target: 'the same',
      met: same,
    },
    ...against('First index of them', first, 1),
    { measure: 'An answer of the live view meanwhile', result: spread(waits), target: '' },
    ...against('Second start', second, 0.1),
    {
      measure: 'Peak server memory',
      result: `${peak.toFixed(0)} MB`,
      target: 'under 300 MB',
      met: peak < 300,
    },
    {
      measure: 'An appended line, until the browser shows it',
      result: spread(appends),
      target: 'under 250 ms',
      met: median(appends) < 250,
    },
  ];
  // It writes 5 GB to the disk, so it is asked for by name.
  if (!process.env.COSMOS_BENCH_LARGE) return rows;
  const large = await measure(5000, 1);
  const largeNet = median(large.first) - median(large.bare);
  const detail = `${largeNet.toFixed(0)} ms, ${median(large.memory).toFixed(0)} MB`;
  return [
    ...rows,
    ratioRow(
      'First index of 5 GB, against 500 MB',
      largeNet / (median(first) - median(bare)),
      11,
      detail,
    ),
  ];
}
