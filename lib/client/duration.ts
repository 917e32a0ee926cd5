import { t } from './words';

const units = [
  [365 * 86_400_000, (count: number) => t('duration.years', { count })],
  [86_400_000, (count: number) => t('duration.days', { count })],
  [3_600_000, (count: number) => `${count} h`],
  // In English: the symbol is the same in every language.
  [60_000, (count: number) => `${count} min`],
] as const;

/** The largest whole unit: "12 s", "5 min", "3 h". */
export function formatDuration(ms: number): string {
  const [size, format] = units.find(([size]) => ms >= size) ?? [1000, (count) => `${count} s`];
  return format(Math.floor(Math.max(0, ms) / size));
}

export function formatRelative(time: number, now: number): string {
  const distance = Math.abs(now - time);
  if (distance < 60_000) return time - now > 5000 ? t('duration.soon') : t('duration.just-now');
  return time < now
    ? t('duration.ago', { distance: formatDuration(distance) })
    : t('duration.in', { distance: formatDuration(distance) });
}
