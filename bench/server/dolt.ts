import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasMariaDb, startMariaDb } from '@/test/claims/mariadb';
import { spread, timed, type Row } from '../measure';
import { serveBrain, SHELL_VIEWS } from './served';

const CLAIMS = 30_000;
const IDLE_SECONDS = 20;

/** Linux counts a process's time in hundredths of a second. */
function cpuSeconds(pid: number | undefined): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? [];
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

export default async function dolt(): Promise<Row[]> {
  if (!hasMariaDb || process.platform !== 'linux') {
    console.error('Skipped: this suite needs MariaDB, on Linux.');
    return [];
  }
  const database = await startMariaDb();
  const served = await serveBrain(100);
  try {
    await database.create('bench');
    const insert = (select: string) =>
      database.sql(
        `INSERT INTO claims (sess_id, type, scope, status, opened_at, story_angle) SELECT ${select}`,
        'bench',
      );
    await insert(`CONCAT('sess-past-', seq), 'work', 'work/shop', 'closed',
      UTC_TIMESTAMP() - INTERVAL seq HOUR, REPEAT('words ', 20) FROM seq_1_to_${CLAIMS}`);
    const page = await served.follow([...SHELL_VIEWS, 'state']);
    const loaded = page.sees('sess-past-1');
    const settings = `BRAIN_DB_BACKEND=dolt\n${database.settings('bench')}`;
    writeFileSync(join(served.dir, '.env.local'), settings);
    await loaded;

    const delays = [];
    for (let round = 0; round < 10; round++) {
      // Each round falls at another moment between two polls.
      await sleep(round * 90);
      const seen = page.sees(`sess-new-${round}`);
      await insert(`'sess-new-${round}', 'work', 'work/new', 'open', UTC_TIMESTAMP(), ''`);
      delays.push(await timed(() => seen));
    }
    // The garbage of those reads is collected first.
    await sleep(IDLE_SECONDS * 1000);
    const before = cpuSeconds(served.child.pid);
    await sleep(IDLE_SECONDS * 1000);
    const percent = (100 * (cpuSeconds(served.child.pid) - before)) / IDLE_SECONDS;
    const among = `${CLAIMS.toLocaleString('en')} claims on a server`;
    return [
      {
        measure: `A new claim among ${among}, until a socket has it`,
        result: spread(delays),
        target: 'at most 2 s',
        met: Math.max(...delays) <= 2000,
      },
      {
        measure: `Idle, following ${among}`,
        result: `${percent.toFixed(2)}% of a core`,
        target: 'under 1%',
        met: percent < 1,
      },
    ];
  } finally {
    await served.close();
    await database.remove();
  }
}
