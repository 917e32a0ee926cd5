import { alternate, median, ratioRow, type Row } from '../measure';
import { withBrowser } from './chromium';
import { nextShown } from './graph-shown';
import { withBrain, withServer } from './served-brain';

const STARTS = 5;

/** The browser is open already, with nothing in its cache. */
function timeStart(dir: string): Promise<number> {
  return withBrowser(async (context) => {
    const page = await context.newPage();
    return withServer(dir, async ({ link, startedAt }) => {
      await page.goto(link('/'), { waitUntil: 'commit' });
      return (await nextShown(page)).at - startedAt;
    });
  });
}

/** From `cosmos serve` to the drawn graph, at 10,000 agents against 100. */
export default async function measureStart(): Promise<Row[]> {
  const times = await withBrain(100, (small) =>
    withBrain(10_000, (large) => alternate([small, large], STARTS, timeStart)),
  );
  const [small = NaN, large = NaN] = times.map(median);
  return [
    ratioRow(
      'From `cosmos serve` to the drawn graph, 10,000 against 100',
      large / small,
      3,
      `${large} against ${small} ms`,
    ),
  ];
}
