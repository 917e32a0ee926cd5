import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { BrowserContext } from '@playwright/test';
import { iso } from '@/lib/base/time';
import { sumUsage } from '@/lib/base/usage';
import type { Live } from '@/lib/contract/views/live';
import { makeScratch } from '@/test/cli';
import { generateBrain } from '../brain';
import { withBrowser } from '../browser/chromium';
import { median, ratioRow, spread, timed, type Row } from '../measure';
import { RESULTS, TranscriptMaker } from '../transcripts';
import { installCcusage, runCcusage } from './ccusage';
import { serveFolder } from './served';

type Server = Awaited<ReturnType<typeof serveFolder>>;

const MB = 1024 * 1024;
const ROUNDS = 7;
const APPENDS = 20;
const ASK_EVERY_MS = 100;
const ALL_SESSIONS = 'live?all=1&limit=1';

/**
 * Follows the view as a page does until every transcript is read, and asks for it anew meanwhile.
 * `begin` is called when the page is open, and gives the time to count from.
 */
async function indexed(served: Server, begin: () => number) {
  let since: number | undefined;
  const done = served
    .read<Live>(ALL_SESSIONS, ({ following, indexing }) => {
      since ??= begin();
      return following && !indexing;
    })
    .then((live) => ({ live, milliseconds: performance.now() - since! }));
  const waits: number[] = [];
  while (!(await Promise.race([done, sleep(ASK_EVERY_MS)])))
    waits.push(await timed(() => served.read(ALL_SESSIONS)));
  const { live, milliseconds } = await done;
  const usage = sumUsage(live.usageBy.day.map(({ usage }) => usage));
  return { milliseconds, waits, usage, megabytes: served.peakMegabytes() };
}

/** From the owner's click in a server that runs already, so that no part of the work hides in its start. */
async function afterClick(brain: string, home: string, transcriptsFolder: string) {
  const served = await serveFolder(brain, home);
  const set = (settings: object) => served.write({ action: { type: 'settings.set', ...settings } });
  await set({ transcriptsFolder });
  const result = await indexed(served, () => (void set({ follow: true }), performance.now()));
  await set({ follow: false });
  await served.close();
  return result;
}

async function afterCommand(brain: string, home: string, transcripts: string) {
  const since = performance.now();
  const served = await serveFolder(brain, home, ['--transcripts', transcripts]);
  const result = await indexed(served, () => since);
  await served.close();
  return result;
}

async function appendsOnScreen(
  browser: BrowserContext,
  served: Server,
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

async function measure(megabytes: number, rounds: number, results = RESULTS.usual) {
  const scratch = makeScratch();
  const [brain, config] = [join(scratch.dir, 'brain'), join(scratch.dir, 'claude')];
  const transcripts = join(config, 'projects');
  const ccusage = installCcusage(join(scratch.dir, 'ccusage'));
  const empty = join(scratch.dir, 'empty');
  mkdirSync(join(empty, 'projects'), { recursive: true });
  generateBrain(brain, 100);
  const maker = new TranscriptMaker(brain, results);
  maker.fill(transcripts, megabytes * MB);
  // Otherwise the system writes them to the disk while the first rounds run.
  execFileSync('sync');

  const samples = [];
  for (let round = 0; round < rounds; round++) {
    const [home, other] = [join(scratch.dir, `home-${round}`), join(scratch.dir, `other-${round}`)];
    // The very first start also makes the home.
    await (await serveFolder(brain, other)).close();
    let totals: unknown;
    const theirWhole = await timed(() => (totals = runCcusage(ccusage, config)));
    const theirs = theirWhole - (await timed(() => runCcusage(ccusage, empty)));
    const ours = {
      first: await afterClick(brain, home, transcripts),
      second: await afterClick(brain, home, transcripts),
      firstWhole: await afterCommand(brain, other, transcripts),
      secondWhole: await afterCommand(brain, other, transcripts),
    };
    const same = Object.values(ours).every(({ usage }) => isDeepStrictEqual(usage, totals));
    const peak = Math.max(...Object.values(ours).map(({ megabytes }) => megabytes));
    samples.push({ ...ours, theirs, theirWhole, same, peak });
  }
  const served = await serveFolder(brain, join(scratch.dir, 'other-0'), [
    '--transcripts',
    transcripts,
  ]);
  const appends = await withBrowser((browser) =>
    appendsOnScreen(browser, served, transcripts, maker),
  );
  await served.close();
  scratch.remove();
  return { samples, appends };
}

type Samples = Awaited<ReturnType<typeof measure>>['samples'];

const medianOf = (samples: Samples, which: 'first' | 'second' | 'firstWhole' | 'secondWhole') =>
  median(samples.map((sample) => sample[which].milliseconds));
const peakOf = (samples: Samples) => Math.max(...samples.map(({ peak }) => peak));

function against(measure: string, ours: number, theirs: number[], target?: number): Row {
  const detail = `${ours.toFixed(0)} against ${median(theirs).toFixed(0)} ms`;
  const row = ratioRow(measure, ours / median(theirs), target ?? Infinity, detail);
  return target ? row : { measure, result: row.result, target: '' };
}

export default async function sessions(): Promise<Row[]> {
  const { samples, appends } = await measure(500, ROUNDS);
  const { samples: bulky } = await measure(500, 3, RESULTS.large);
  const theirs = samples.map(({ theirs }) => theirs);
  const theirWhole = samples.map(({ theirWhole }) => theirWhole);
  const same = [...samples, ...bulky].every(({ same }) => same);
  const peak = peakOf([...samples, ...bulky]);
  const withStart = 'The same with the start of each program';
  const rows: Row[] = [
    {
      measure: 'Token totals of 500 MB of transcripts, against ccusage',
      result: same ? 'the same' : 'different',
      target: 'the same',
      met: same,
    },
    against('First index of them, against ccusage', medianOf(samples, 'first'), theirs, 1),
    against(withStart, medianOf(samples, 'firstWhole'), theirWhole),
    against(
      'First index where tools’ results are three times as large',
      medianOf(bulky, 'first'),
      bulky.map(({ theirs }) => theirs),
    ),
    {
      measure: 'An answer of the live view meanwhile',
      result: spread(samples.flatMap(({ first }) => first.waits)),
      target: '',
    },
    against('Second start, against ccusage', medianOf(samples, 'second'), theirs, 0.1),
    against(withStart, medianOf(samples, 'secondWhole'), theirWhole),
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
  const { samples: large } = await measure(5000, 3);
  const detail = `${medianOf(large, 'first').toFixed(0)} ms, ${peakOf(large).toFixed(0)} MB`;
  const growth = medianOf(large, 'first') / medianOf(samples, 'first');
  return [...rows, ratioRow('First index of 5 GB, against 500 MB', growth, 11, detail)];
}
