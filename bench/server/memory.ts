import { writeFileSync } from 'node:fs';
import { median, ratioRow, type Row } from '../measure';
import { serveBrain, SHELL_VIEWS } from './served';

const VIEWS = [
  ...SHELL_VIEWS,
  'graph',
  'activity',
  'state',
  'ambient',
  'sessions',
  'health',
  'proposals',
  'search?q=release',
];
const EVENTS = 10_000;
/** Changed together, since the watcher lets a burst settle before it reads. */
const FILES = ['now.md', 'wiki/notes.md', 'claims/a.yml', 'claims/b.yml', 'focus.md'];

async function atRest(agents: number, most: number): Promise<Row> {
  const served = await serveBrain(agents);
  await served.follow(VIEWS);
  await served.write({ path: 'wiki/notes.md', content: 'Written' });
  const megabytes = served.residentMegabytes();
  await served.close();
  const measure = `Server memory at ${agents.toLocaleString('en')}, with the main panels open`;
  return {
    measure,
    result: `${megabytes.toFixed(0)} MB`,
    target: `under ${most} MB`,
    met: megabytes < most,
  };
}

async function overEvents(): Promise<Row> {
  const served = await serveBrain(100);
  const { sees } = await served.follow(VIEWS);
  const samples: number[] = [];
  for (let event = 0; event < EVENTS; event += FILES.length) {
    const marker = `event-${event}-end`;
    const seen = sees(marker);
    for (const path of FILES) writeFileSync(`${served.dir}/${path}`, `project: ${marker}\n`);
    await seen;
    if (event % 100 === 0) samples.push(served.residentMegabytes());
  }
  await served.close();
  const [early, late] = [median(samples.slice(20, 40)), median(samples.slice(-20))];
  return ratioRow(
    'Server memory over 10,000 events, the last fifth against the second',
    late / early,
    1.1,
    `${late.toFixed(0)} against ${early.toFixed(0)} MB`,
  );
}

export default async function memory(): Promise<Row[]> {
  return [await atRest(100, 150), await atRest(10_000, 500), await overEvents()];
}
