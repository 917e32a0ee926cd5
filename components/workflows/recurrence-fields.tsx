import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { t } from '@/lib/client/words';
import { cronOf, DAYS_OF_MONTH, REPEATS, type Recurrence } from './recurrence';
import { weekdayName } from './schedule-line';

const WEEK = [1, 2, 3, 4, 5, 6, 0];
const MONTH = Array.from({ length: DAYS_OF_MONTH }, (_, index) => index + 1);

interface Props {
  value: Recurrence;
  onChange(value: Recurrence): void;
}

export function RecurrenceFields({ value, onChange }: Props) {
  const { repeat } = value;
  const dayField = repeat === 'weekly' ? 'weekday' : repeat === 'monthly' ? 'day' : undefined;
  return (
    <>
      <Field label={t('workflows.schedule-repeat')} className="col-span-full">
        <Select
          value={repeat}
          onChange={({ target }) =>
            onChange({
              ...value,
              repeat: REPEATS[target.selectedIndex] ?? repeat,
              cron: value.time ? cronOf(value) : value.cron,
            })
          }
        >
          {REPEATS.map((each) => (
            <option key={each} value={each}>
              {t('workflows.schedule-repeat-choice', { repeat: each })}
            </option>
          ))}
        </Select>
      </Field>
      {dayField && (
        <Field label={t('workflows.schedule-day')}>
          <Select
            value={value[dayField]}
            onChange={({ target }) => onChange({ ...value, [dayField]: Number(target.value) })}
          >
            {(dayField === 'weekday' ? WEEK : MONTH).map((day) => (
              <option key={day} value={day}>
                {dayField === 'weekday' ? weekdayName(day) : day}
              </option>
            ))}
          </Select>
        </Field>
      )}
      {repeat === 'cron' && (
        <Field
          label={t('workflows.schedule-cron')}
          hint={t('workflows.schedule-cron-hint')}
          className="col-span-full"
        >
          <Input
            required
            className="font-mono"
            maxLength={200}
            value={value.cron}
            onChange={({ target }) => onChange({ ...value, cron: target.value })}
          />
        </Field>
      )}
      {repeat !== 'cron' && repeat !== 'hourly' && (
        <Field label={t('workflows.schedule-time')} className={dayField ? '' : 'col-span-full'}>
          <Input
            required
            type="time"
            value={value.time}
            onChange={({ target }) => onChange({ ...value, time: target.value })}
          />
        </Field>
      )}
    </>
  );
}
