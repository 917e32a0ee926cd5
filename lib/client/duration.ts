const units = [
  ['y', 365 * 86_400_000],
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
] as const;

/** The largest whole unit: "12 s", "5 min", "3 h". */
export function formatDuration(ms: number): string {
  const [unit, size] = units.find(([, size]) => ms >= size) ?? ['s', 1000];
  return `${Math.floor(Math.max(0, ms) / size)} ${unit}`;
}

export function formatRelative(time: number, now: number): string {
  const distance = Math.abs(now - time);
  if (distance < 60_000) return time - now > 5000 ? 'in under a minute' : 'just now';
  return time < now ? `${formatDuration(distance)} ago` : `in ${formatDuration(distance)}`;
}
