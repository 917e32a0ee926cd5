import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { InputField } from '@/components/ui/input';
import { RelativeTime } from '@/components/ui/relative-time';
import { SelectField } from '@/components/ui/select';
import { Switch } from '@/components/ui/switch';
import { useAction } from '@/components/write/use-action';
import { rich, t } from '@/lib/client/words';
import type { Briefings } from '@/lib/contract/views/briefings';

export function BriefingSchedule({ schedule }: Pick<Briefings, 'schedule'>) {
  const { send, disabled } = useAction();
  const [edits, setEdits] = useState<{ time?: string; timeZone?: string }>({});
  const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const saved = { time: schedule.time, timeZone: schedule.timeZone ?? browserZone };
  const { time, timeZone } = { ...saved, ...edits };
  const frozen = disabled || !schedule.canSet;

  async function save(on: boolean) {
    const result = await send({
      type: 'briefing.schedule',
      on,
      time: time || saved.time,
      timeZone,
    });
    if (result.ok) setEdits({});
  }

  return (
    <Form
      aria-label={t('briefings.schedule')}
      onSubmit={() => save(schedule.on)}
      className="grid gap-2 border-t pt-3"
    >
      <label className="flex items-center justify-between text-sm font-medium">
        {t('briefings.daily-switch')}
        <Switch checked={schedule.on} disabled={frozen} onCheckedChange={(on) => void save(on)} />
      </label>
      <div className="grid grid-cols-[auto_minmax(0,1fr)_auto] items-end gap-2">
        <InputField
          label={t('briefings.time')}
          type="time"
          required
          value={time}
          disabled={frozen}
          onChange={(time) => setEdits({ ...edits, time })}
        />
        <SelectField
          label={t('briefings.time-zone')}
          value={timeZone}
          disabled={frozen}
          className="grid-cols-1"
          options={[browserZone, saved.timeZone, ...Intl.supportedValuesOf('timeZone')]}
          onChange={(timeZone) => setEdits({ ...edits, timeZone })}
        />
        <Button
          type="submit"
          disabled={frozen || (time === saved.time && timeZone === saved.timeZone)}
        >
          {t('briefings.save')}
        </Button>
      </div>
      <p className="text-xs text-muted empty:hidden">
        {schedule.nextAt && (
          <>{rich('briefings.next-due', { time: <RelativeTime time={schedule.nextAt} /> })} </>
        )}
        {!schedule.canSet && t('briefings.schedule-read-only')}
      </p>
    </Form>
  );
}
