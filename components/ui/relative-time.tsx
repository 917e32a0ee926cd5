'use client';

import { useNow } from '@/lib/client/clock';
import { formatRelative } from '@/lib/client/duration';
import { locale, t } from '@/lib/client/words';

export function RelativeTime({ time, className }: { time: string | null; className?: string }) {
  const now = useNow();
  const date = new Date(time ?? NaN);
  if (Number.isNaN(date.getTime()))
    return <span className={className}>{t('ui.unknown-time')}</span>;
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString(locale)} className={className}>
      {formatRelative(date.getTime(), now)}
    </time>
  );
}
