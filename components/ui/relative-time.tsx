'use client';

import { useNow } from '@/lib/client/clock';
import { formatRelative } from '@/lib/client/duration';

export function RelativeTime({ time, className }: { time: string | null; className?: string }) {
  const now = useNow();
  const date = new Date(time ?? NaN);
  if (Number.isNaN(date.getTime())) return <span className={className}>at an unknown time</span>;
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()} className={className}>
      {formatRelative(date.getTime(), now)}
    </time>
  );
}
