import { expect, it } from 'vitest';
import { contextText } from './payloads';

it.each([
  ['No access', 'No access'],
  [{ reason: 'No access', tried: 2 }, 'No access'],
  [{ why: 'No access', tried: 2, questions: ['Which one?'] }, 'why: No access\ntried: 2'],
])('puts the context %j in words', (context, text) => {
  expect(contextText(context)).toBe(text);
});
