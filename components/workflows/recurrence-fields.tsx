import { Field } from '@/components/ui/field';
import { Input, InputField } from '@/components/ui/input';
import { SelectField } from '@/components/ui/select';
import { t } from '@/lib/client/words';
import { cronOf, DAYS_OF_MONTH, REPEATS, type Recurrence } from './recurrence';
import { weekdayName } from './schedule-line';

const WEEK = ['1', '2', '3', '4', '5', '6', '0'];
const MONTH = Array.from({ length: DAYS_OF_MONTH }, (_, index) => String(index + 1));

interface Props {
  value: Recurrence;
  onChange(value: Recurrence): void;
}

export function RecurrenceFields({ value, onChange }: Props) {
  const { repeat } = value;
  const dayField = repeat === 'weekly' ? 'weekday' : repeat === 'monthly' ? 'day' : undefined;
  return (
    <>
      <SelectField
        label={t('workflows.schedule-repeat')}
        className="col-span-full"
        value={repeat}
        onChange={(repeat) =>
          onChange({ ...value, repeat, cron: value.time ? cronOf(value) : value.cron })
        }
        options={REPEATS}
        labelOf={(each) => t('workflows.schedule-repeat-choice', { repeat: each })}
      />
      {dayField && (
        <SelectField
          label={t('workflows.schedule-day')}
          value={String(value[dayField])}
          onChange={(picked) => onChange({ ...value, [dayField]: Number(picked) })}
          options={dayField === 'weekday' ? WEEK : MONTH}
          labelOf={(day) => (dayField === 'weekday' ? weekdayName(Number(day)) : day)}
        />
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
            onChange={(cron) => onChange({ ...value, cron })}
          />
        </Field>
      )}
      {repeat !== 'cron' && repeat !== 'hourly' && (
        <InputField
          label={t('workflows.schedule-time')}
          className={dayField ? '' : 'col-span-full'}
          required
          type="time"
          value={value.time}
          onChange={(time) => onChange({ ...value, time })}
        />
      )}
    </>
  );
}
