import { listLanguages } from '@/scripts/inline-messages.js';
import type { Row } from '../measure';
import { withBrowser } from './chromium';
import { MAX_PAGE_BYTES, pagesWithoutGraph, weighPage } from './page-weight';
import { withServedBrain } from './served-brain';

const kilobytes = (bytes: number) => `${Math.round(bytes / 1000)} KB`;

export default function measureWeight(): Promise<Row[]> {
  return withServedBrain(100, ({ link }) =>
    withBrowser(async (context) => {
      const rows: Row[] = [];
      for (const page of pagesWithoutGraph()) {
        const weights: number[] = [];
        for (const language of listLanguages())
          weights.push(await weighPage(context, link(page), language));
        const bytes = Math.max(...weights);
        rows.push({
          measure: `Gzipped JavaScript in the heaviest language, \`${page}\``,
          result: kilobytes(bytes),
          target: `under ${kilobytes(MAX_PAGE_BYTES)}`,
          met: bytes < MAX_PAGE_BYTES,
        });
      }
      return rows;
    }),
  );
}
