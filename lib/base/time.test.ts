import { expect, it } from 'vitest';
import { HOUR, iso, MINUTE, parseDuration, parseTime, timeProblem } from './time';

it.each([
  '2025-03-25T14:00:00.000Z',
  '2025-03-25 14:00:00',
  '2025-03-25T15:00+01',
  '2025-03-25 19:30:00 +0530',
  '2025-03-25 16:00 UTC+2',
  '2025/3/25 14:00',
  '25/03/2025 14:00',
  '03/25/2025 2:00 PM',
  '25.03.2025\u00a014h00',
  '25 mars 2025 à 14h',
  'March 25, 2025 at 2pm',
])('reads the time %s', (text) => {
  expect(iso(parseTime(text, 'utc'))).toBe('2025-03-25T14:00:00.000Z');
  expect(timeProblem('expires_at', text)).toBeUndefined();
});

it.each([
  ['03/04/2025', 'day or its month first'],
  ['2025-02-31', 'not a time'],
  ['2025-13-01', 'not a time'],
  ['25/03/25', 'not a time'],
  ['1 jui 2025', 'not a time'],
  ['2025-03-25 14:00 CET', 'not a time'],
  ['tomorrow', 'not a time'],
])('names the cause for %s, and does not guess', (text, cause) => {
  expect(parseTime(text, 'utc')).toBeUndefined();
  expect(String(timeProblem('expires_at', text))).toContain(cause);
});

it.each([
  ['4', 4 * HOUR],
  ['0,5', 30 * MINUTE],
  ['30m', 30 * MINUTE],
  ['1h30', 90 * MINUTE],
  ['2 heures', 2 * HOUR],
  ['1,500', undefined],
  ['3 months', undefined],
  ['-1', undefined],
])('reads the duration %s', (text, expected) => {
  expect(parseDuration(text, HOUR)).toBe(expected);
});

it('reads a time as a program writes it on the days that exist, and on no other', () => {
  const two = (number: number) => String(number).padStart(2, '0');
  for (const year of [2024, 2025])
    for (let month = 0; month <= 13; month++)
      for (let day = 0; day <= 40; day++) {
        const date = `${year}-${two(month)}-${two(day)}`;
        const time = Date.UTC(year, month - 1, day, 14);
        expect(parseTime(`${date} 14:00:00`, 'utc'), date).toBe(
          iso(time).startsWith(date) ? time : undefined,
        );
      }
});
