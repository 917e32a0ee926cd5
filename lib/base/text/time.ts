export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const ISO =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)\s*(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** Epoch milliseconds. A time with no zone is UTC in the database and local time in files. */
export function parseTime(
  value: string | undefined,
  zoneless: 'utc' | 'local',
): number | undefined {
  const text = value?.trim() ?? '';
  if (/^\d{10}(\.\d+)?$/.test(text)) return Math.round(Number(text) * SECOND);
  if (/^\d{13}$/.test(text)) return Number(text);
  const [, date, time = '00:00', zone] = ISO.exec(text) ?? [];
  if (!date) return undefined;
  let offset = zoneless === 'utc' ? 'Z' : '';
  if (zone) offset = /^[zu]/i.test(zone) ? 'Z' : zone.padEnd(5, '0');
  const parsed = Date.parse(`${date}T${time}${offset}`);
  return Number.isNaN(parsed) ? undefined : parsed;
}

export function iso(time: number): string {
  return new Date(time).toISOString();
}

export function isoOrNull(time: number | undefined): string | null {
  return time === undefined || Number.isNaN(new Date(time).getTime()) ? null : iso(time);
}

/** The calendar day in the machine's time zone, as `2026-03-22`. */
export function localDay(time: number): string {
  return iso(time - new Date(time).getTimezoneOffset() * MINUTE).slice(0, 10);
}
