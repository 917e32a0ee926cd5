import { MAX_PAGE_BYTES, pagesWithoutGraph, weighPage } from '@/bench/browser/page-weight';
import { expect, test } from './fixtures';

// French is the longer language.
test('a page without the graph loads under 250 KB of gzipped JavaScript', async ({
  context,
  cosmos,
}) => {
  for (const page of pagesWithoutGraph()) {
    const bytes = await weighPage(context, cosmos.link(page), 'fr');
    expect.soft(bytes, page).toBeGreaterThan(0);
    expect.soft(bytes, page).toBeLessThan(MAX_PAGE_BYTES);
  }
});
