import { expect, it } from 'vitest';
import english from '@/languages/en.json';
import { Message } from './message';
import renamedCodes from './renamed-codes.json';
import { reviveMessages } from './stored-messages';

it('still translates a text that was stored under an earlier code', () => {
  const [stored, code] = Object.entries(renamedCodes).find(
    ([, now]) => english[now] && !/[{']/.test(english[now]),
  );
  const line = (name) => ({ text: english[code], messages: { text: { code: name, values: {} } } });
  expect(reviveMessages(line(stored)).text).toBeInstanceOf(Message);
  expect(reviveMessages(line(stored)).text.code).toBe(code);
  expect(reviveMessages(line('never.known')).text).toBe(english[code]);
});
