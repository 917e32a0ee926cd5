import { say, type Text } from '@/lib/contract/message';
import { countBefore } from './lists';
import { localDay } from './local-day';
import { simplify } from './text/spelling';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const LONGEST_TIME_TEXT = 80;

const CLOCK =
  /(?:t|,? (?:at |a |- )?)(\d\d?) ?(?:[:h] ?(\d\d)(?::(\d\d)([.,]\d+)?)?|h|(?=[ap]m)) ?([ap]m)? ?(z|utc|gmt|(?:utc|gmt)?[+-]\d\d?(?::?\d\d)?)?$/;

/** As programs write it. A day that its month may lack takes the long way, which knows each month. */
const MACHINE_TIME =
  /^\d{4}-(?!02-(?:29|3)|(?:0[469]|11)-31)\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?Z?$/;

// In English: these are read, not shown, and French is among them.
const MONTHS = [
  'january janvier',
  'february fevrier',
  'march mars',
  'april avril',
  'may mai',
  'june juin',
  'july juillet',
  'august aout',
  'september septembre',
  'october octobre',
  'november novembre',
  'december decembre',
].map((names) => names.split(' '));

/** From 1. Zero for a word that starts the name of no month, or of two. */
function monthNamed(word: string): number {
  const fits = (names: string[]) => names.some((name) => name.startsWith(word));
  const index = MONTHS.findIndex(fits);
  return index === MONTHS.findLastIndex(fits) ? index + 1 : 0;
}

/** Year, month and day, for each way in which the text can be read. */
function datesIn(text: string): number[][] {
  const yearFirst = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text);
  if (yearFirst) return [yearFirst.slice(1).map(Number)];
  const [, a, b, year] = (/^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/.exec(text) ?? []).map(Number);
  if (a && b && year)
    return [
      [year, b, a],
      [year, a, b],
    ];
  const named = (
    /^(?<day>\d\d?)(?:er|st|nd|rd|th)?[ -](?<month>[a-z]{3,})\.?,?[ -](?<year>\d{4})$/.exec(text) ??
    /^(?<month>[a-z]{3,})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/.exec(text)
  )?.groups;
  return named ? [[Number(named.year), monthNamed(named.month ?? ''), Number(named.day)]] : [];
}

const twoDigits = (value: string | number | undefined) => String(value ?? 0).padStart(2, '0');

/** The rest of an ISO 8601 time after its date. */
function isoClock(clock: RegExpExecArray | null, zoneless: 'utc' | 'local'): string {
  const [, hours = '0', minutes, seconds, fraction = '', half, zone] = clock ?? [];
  const hour = half ? (Number(hours) % 12) + (half === 'pm' ? 12 : 0) : hours;
  const [, sign, zoneHours, zoneMinutes] = /([+-])(\d\d?):?(\d\d)?$/.exec(zone ?? '') ?? [];
  let offset = zone || zoneless === 'utc' ? 'Z' : '';
  if (sign) offset = `${sign}${twoDigits(zoneHours)}:${twoDigits(zoneMinutes)}`;
  return `T${[hour, minutes, seconds].map(twoDigits).join(':')}${fraction.replace(',', '.')}${offset}`;
}

/** Every time that the text can mean: two for `03/04/2026`, and none for what is no time. */
function readingsOf(value: string, zoneless: 'utc' | 'local'): number[] {
  if (value.length > LONGEST_TIME_TEXT) return [];
  const text = simplify(value)
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/[‐-―−]/g, '-');
  if (/^\d{10}(\.\d+)?$/.test(text)) return [Math.round(Number(text) * SECOND)];
  if (/^\d{13}$/.test(text)) return [Number(text)];
  const clock = CLOCK.exec(text);
  const times = datesIn(text.slice(0, clock?.index))
    // Date.parse would take the 31st of February for a day in March.
    .filter(
      ([year = 0, month = 0, day = 0]) =>
        new Date(Date.UTC(year, month - 1, day)).getUTCDate() === day,
    )
    .map((date) => Date.parse(date.map(twoDigits).join('-') + isoClock(clock, zoneless)));
  return [...new Set(times)].filter((time) => !Number.isNaN(time));
}

/**
 * Epoch milliseconds. A time with no zone is UTC in the database and local time in files. A date
 * that can be read in two ways is not read.
 */
export function parseTime(
  value: string | undefined,
  zoneless: 'utc' | 'local',
): number | undefined {
  if (value !== undefined && MACHINE_TIME.test(value)) {
    const zone = zoneless === 'utc' && !value.endsWith('Z') ? 'Z' : '';
    const time = Date.parse(value.replace(' ', 'T') + zone);
    return Number.isNaN(time) ? undefined : time;
  }
  const readings = value === undefined ? [] : readingsOf(value, zoneless);
  return readings.length === 1 ? readings[0] : undefined;
}

/** Why the value of the field `name` is not read as a time, if it is not. */
export function timeProblem(name: string, value: string | undefined): Text | undefined {
  const count = value === undefined ? 1 : readingsOf(value, 'utc').length;
  if (count === 1) return undefined;
  return count === 0 ? say('base.invalid-time', { name }) : say('base.ambiguous-date', { name });
}

const UNITS: [RegExp, number][] = [
  [/^(s|secs?|seconde?s?)$/, SECOND],
  [/^(m|mn|mins?|minutes?)$/, MINUTE],
  [/^(h|hrs?|hours?|heures?)$/, HOUR],
  [/^(d|days?|j|jours?)$/, DAY],
];

/** `90s`, `15 min`, `0,5`, `1h30` or `2 jours`, in milliseconds. A bare number counts `unit`s. */
export function parseDuration(value: string | undefined, unit: number): number | undefined {
  if (value === undefined) return undefined;
  const text = simplify(value).replace(/[\s_]/g, '');
  const [, hours, minutes] = /^(\d+)h([0-5]?\d)(?:m|mn|min)?$/.exec(text) ?? [];
  if (hours) return Number(hours) * HOUR + Number(minutes) * MINUTE;
  // A comma before three digits may mark thousands or decimals, so `1,500` is not read.
  const [, amount, name] = /^(\d+|\d*\.\d+|\d+,\d\d?)([a-z]*)$/.exec(text) ?? [];
  const size = name ? UNITS.find(([pattern]) => pattern.test(name))?.[1] : unit;
  return amount && size ? Number(amount.replace(',', '.')) * size : undefined;
}

export function isTimeZone(name: string): boolean {
  try {
    return !!new Intl.DateTimeFormat('en', { timeZone: name });
  } catch {
    return false;
  }
}

export function iso(time: number): string {
  return new Date(time).toISOString();
}

export function isoOrNull(time: number | undefined): string | null {
  return time === undefined || Number.isNaN(new Date(time).getTime()) ? null : iso(time);
}

/** Gives the calendar day of a time in a zone, which is the machine's by default. */
export function dayIn(timeZone: string | undefined): (time: number) => string {
  if (timeZone === undefined) return localDay;
  // Swedish writes a day as 2026-03-22.
  const format = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short' });
  return (time) => format.format(time);
}

/** When a day begins in a zone. It is searched for, since a change of the clocks can skip midnight. */
export function startOfDay(day: string, timeZone: string | undefined): number {
  const dayOf = dayIn(timeZone);
  const earliest = Date.parse(day) - DAY;
  return earliest + countBefore(2 * DAY, (elapsed) => dayOf(earliest + elapsed) < day);
}
