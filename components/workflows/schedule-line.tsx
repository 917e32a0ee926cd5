import { Code } from '@/components/ui/code';
import { locale, rich, t } from '@/lib/client/words';
import { recurrenceOf } from './recurrence';

/** 1 January 2023 was a Sunday. */
export const weekdayName = (weekday: number) =>
  new Date(2023, 0, 1 + weekday).toLocaleDateString(locale, { weekday: 'long' });

/** When a schedule comes due, in words if a plain choice can say it. */
export function ScheduleLine({ cron }: { cron: string }) {
  const { repeat, time, weekday, day } = recurrenceOf(cron);
  return (
    <span>
      {repeat === 'cron'
        ? rich('workflows.schedule', { code: <Code />, cron })
        : t('workflows.schedule-in-words', { repeat, time, day, weekday: weekdayName(weekday) })}
    </span>
  );
}
