import { expect, test } from 'vitest';
import { isTooIntricate } from './markdown-limits';

test.each([
  ['quotes', '>'.repeat(5000)],
  ['spaced quotes', `# Now\n\n${'> '.repeat(5000)}x`],
  ['lists on one line', `${'- 1. '.repeat(2000)}x`],
  ['indented lists', Array.from({ length: 300 }, (_, n) => `${'  '.repeat(n)}- x`).join('\n')],
  ['brackets', '['.repeat(20_000)],
  ['emphasis', '*a _b\n'.repeat(5000)],
  ['columns', `${'|a'.repeat(2000)}\n${'|-'.repeat(2000)}\n`],
  ['length', 'word '.repeat(100_000)],
])('too many %s are not parsed', (_name, text) => {
  expect(isTooIntricate(text)).toBe(true);
});

test.each([
  ['nested quotes and lists', '> > - a\n> >   1. **b**\n'],
  ['a long list', '- [ ] **Do** `this` [now](a.md)\n'.repeat(2000)],
  ['a long table', `| a | b |\n|---|---|\n${'| **a** | `b_c` |\n'.repeat(1000)}`],
  ['a long rule', '-'.repeat(300)],
])('%s: parsed', (_name, text) => {
  expect(isTooIntricate(text)).toBe(false);
});
