export const REPEATS = ['daily', 'weekdays', 'weekly', 'monthly', 'hourly', 'cron'] as const;

/** Every month has these days. */
export const DAYS_OF_MONTH = 28;

/** A schedule as its form holds it. `repeat` says which of the other fields count. */
export interface Recurrence {
  repeat: (typeof REPEATS)[number];
  /** `HH:MM` */
  time: string;
  /** 0 is Sunday. */
  weekday: number;
  day: number;
  cron: string;
}

export function cronOf({ repeat, time, weekday, day, cron }: Recurrence): string {
  const [hour, minute] = time.split(':').map(Number);
  const at = `${minute} ${hour}`;
  return {
    daily: `${at} * * *`,
    weekdays: `${at} * * 1-5`,
    weekly: `${at} * * ${weekday}`,
    monthly: `${at} ${day} * *`,
    hourly: '0 * * * *',
    cron,
  }[repeat];
}

/** The plain choice that writes exactly this pattern, else the pattern itself. */
export function recurrenceOf(cron = '0 3 * * *'): Recurrence {
  const [minute, hour, day, , weekday] = cron.split(' ');
  const within = (field: string | undefined, least: number, most: number, otherwise: number) =>
    /^\d+$/.test(field ?? '') && Number(field) >= least && Number(field) <= most
      ? Number(field)
      : otherwise;
  const fields = {
    time: [within(hour, 0, 23, 3), within(minute, 0, 59, 0)]
      .map((part) => String(part).padStart(2, '0'))
      .join(':'),
    weekday: within(weekday, 0, 6, 1),
    day: within(day, 1, DAYS_OF_MONTH, 1),
    cron,
  };
  const repeat = REPEATS.find((each) => cronOf({ ...fields, repeat: each }) === cron);
  return { ...fields, repeat: repeat ?? 'cron' };
}
