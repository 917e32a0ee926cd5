import { locale, t } from '@/lib/client/words';

/** A day is `YYYY-MM-DD`. It is counted in UTC, where no change of the clocks skips or repeats one. */
const startOf = (day: string) => new Date(`${day}T00:00:00Z`);

export function addDays(day: string, count: number): string {
  const date = startOf(day);
  date.setUTCDate(date.getUTCDate() + count);
  return date.toISOString().slice(0, 10);
}

export const longDate = (day: string) =>
  startOf(day).toLocaleDateString(locale, { dateStyle: 'full', timeZone: 'UTC' });

export function dayName(day: string, today: string): string {
  if (day === today) return t('journal.today');
  return day === addDays(today, -1) ? t('journal.yesterday') : longDate(day);
}

export const isDay = (text: string) => /^\d{4}-\d\d-\d\d$/.test(text) && !!startOf(text).toJSON();
