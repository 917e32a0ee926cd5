import { writeFileSync } from 'node:fs';
import { alternate, median, ratioRow, spread, timed, type Row } from '../measure';
import { serveBrain } from './served';

const SOCKETS = 100;
const ROUNDS = 150;
/** Enough, over the rounds, to fill the system's buffers and then the socket's own limit. */
const PADDING = 'word '.repeat(20_000);

async function crowd(stalled: boolean) {
  const served = await serveBrain(100);
  const [first, ...others] = await Promise.all(
    Array.from({ length: SOCKETS }, () => served.follow(['state'])),
  );
  if (stalled) first?.socket.pause();
  return { served, others };
}

export default async function sockets(): Promise<Row[]> {
  const crowds = [await crowd(false), await crowd(true)];
  const [healthy = [], stalled = []] = await alternate(
    crowds,
    ROUNDS,
    ({ served, others }, round) => {
      const marker = `round-${round}-end`;
      const seen = Promise.all(others.map(({ sees }) => sees(marker)));
      return timed(() => (writeFileSync(`${served.dir}/now.md`, `${marker} ${PADDING}`), seen));
    },
  );
  for (const { served } of crowds) await served.close();
  const detail = `${spread(stalled)} against ${spread(healthy)}`;
  return [
    ratioRow(
      'A change reaching 99 sockets, with the 100th stalled against not',
      median(stalled) / median(healthy),
      1.1,
      detail,
    ),
  ];
}
