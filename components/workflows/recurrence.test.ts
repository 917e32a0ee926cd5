import { expect, it } from 'vitest';
import { cronOf, recurrenceOf } from './recurrence';

it.each([
  ['5 0 * * *', { repeat: 'daily', time: '00:05' }],
  ['0 8 * * 1-5', { repeat: 'weekdays', time: '08:00' }],
  ['30 22 * * 0', { repeat: 'weekly', weekday: 0, time: '22:30' }],
  ['0 3 28 * *', { repeat: 'monthly', day: 28 }],
  ['0 * * * *', { repeat: 'hourly' }],
  ...['0 3 31 * *', '0 3 1 * 1', '*/5 * * * *', '0 3 * 6 *', '0 0 3 * * *', '@daily'].map(
    (cron) => [cron, { repeat: 'cron' }] as const,
  ),
])('shows %s in the form, and writes it back unchanged', (cron, shown) => {
  expect(recurrenceOf(cron)).toMatchObject(shown);
  expect(cronOf(recurrenceOf(cron))).toBe(cron);
});
