import { expect, it } from 'vitest';
import { Timetable } from './timetable';

const daily = [{ workflow: 'flow', cron: '0 9 * * *', timeZone: 'Asia/Tokyo' }];

function dueAt(...times) {
  const timetable = new Timetable();
  return times
    .flatMap((time) => timetable.takeDue(daily, Date.parse(time)))
    .map(({ at }) => new Date(at).toISOString().slice(0, 16));
}

it("fires in the schedule's own time zone", () => {
  expect(dueAt('2026-03-22T12:00Z', '2026-03-23T09:30Z')).toEqual(['2026-03-23T00:00']);
});

it('goes on after the clock is put back', () => {
  expect(dueAt('2030-01-01T12:00Z', '2026-03-22T12:00Z', '2026-03-23T00:00Z')).toEqual([
    '2026-03-23T00:00',
  ]);
});

it('fires once for a time that the clock passes twice', () => {
  const times = ['22T12:00', '23T00:00', '22T23:59', '23T00:01', '24T00:00'];
  expect(dueAt(...times.map((time) => `2026-03-${time}Z`))).toEqual([
    '2026-03-23T00:00',
    '2026-03-24T00:00',
  ]);
});
