import { locale } from '@/lib/client/words';

/** A day is the server's, so it is not moved into the browser's time zone. */
export const formatDay = (day: string) =>
  Number.isNaN(Date.parse(day))
    ? day
    : new Date(day).toLocaleDateString(locale, {
        month: 'short',
        day: 'numeric',
        timeZone: 'UTC',
      });

export const formatMoment = (time: string, hourCycle?: 'h23') =>
  new Date(time).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short', hourCycle });
