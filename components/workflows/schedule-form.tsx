import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { FormDialog } from '@/components/ui/form-dialog';
import { LabelledSwitch } from '@/components/ui/labelled-switch';
import { Notice } from '@/components/ui/notice';
import { SelectField } from '@/components/ui/select';
import { announceWrite } from '@/components/write/send-write';
import { useAction } from '@/components/write/use-action';
import { t } from '@/lib/client/words';
import { write } from '@/lib/client/write';
import type { Ambient, WorkflowView } from '@/lib/contract/views/workflows';
import type { ActionOf } from '@/lib/contract/write';
import { cronOf, recurrenceOf } from './recurrence';
import { RecurrenceFields } from './recurrence-fields';

interface Props {
  workflow: WorkflowView;
  board: Pick<Ambient, 'canSwitch' | 'projects'>;
  onClose(): void;
}

export default function ScheduleForm({ workflow, board, onClose }: Props) {
  const { id, name, schedule, revision } = workflow;
  const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // Kept from when the form opened, so that saving never overwrites a change made meanwhile.
  const [seenRevision] = useState(revision);
  const [recurrence, setRecurrence] = useState(recurrenceOf(schedule?.cron));
  const [timeZone, setTimeZone] = useState(schedule ? (schedule.timeZone ?? '') : browserZone);
  const [projects, setProjects] = useState(workflow.projects);
  const [on, setOn] = useState(schedule?.on ?? (board.canSwitch && workflow.status === 'ready'));
  const { send, disabled, refusal, clearRefusal } = useAction(write);
  const known = (project: string) =>
    board.projects.find((each) => each.name.toLowerCase() === project.toLowerCase());
  const others = board.projects.filter((each) => !workflow.projects.map(known).includes(each));
  const choices = [...workflow.projects, ...others.map((each) => each.name)];
  const showsRepositories = board.projects.some(({ hasRepository }) => hasRepository);

  async function save(wanted: ActionOf<'workflow.schedule'>['schedule']) {
    const result = await send({
      type: 'workflow.schedule',
      workflow: id,
      revision: seenRevision,
      schedule: wanted,
    });
    if (!result.ok) return;
    void announceWrite(result);
    onClose();
  }

  const submit = () =>
    save({
      cron: cronOf(recurrence),
      timeZone: timeZone || undefined,
      projects,
      on: board.canSwitch ? on : undefined,
    });
  const remove = schedule && (
    <Button variant="ghost" disabled={disabled} onClick={() => save(null)}>
      {t('workflows.schedule-remove')}
    </Button>
  );

  return (
    <FormDialog
      title={t('workflows.schedule-of', { name })}
      onClose={onClose}
      className="grid grid-cols-2 gap-4"
      extra={remove}
      submitLabel={t('workflows.schedule-save')}
      disabled={disabled}
      onChange={clearRefusal}
      onSubmit={submit}
    >
      {refusal && (
        <div className="col-span-full" ref={(node) => node?.scrollIntoView({ block: 'nearest' })}>
          <Notice tone="danger">{refusal}</Notice>
        </div>
      )}
      <RecurrenceFields value={recurrence} onChange={setRecurrence} />
      <SelectField
        label={t('workflows.schedule-zone')}
        className="col-span-full"
        value={timeZone}
        onChange={setTimeZone}
        none={t('workflows.schedule-server-zone')}
        options={[browserZone, timeZone, ...Intl.supportedValuesOf('timeZone')].filter(Boolean)}
      />
      {choices.length > 0 && (
        <fieldset className="col-span-full min-w-0">
          <legend className="mb-1 text-xs font-medium">{t('workflows.schedule-projects')}</legend>
          <div className="max-h-48 overflow-y-auto">
            {choices.map((project) => (
              <Checkbox
                key={project}
                className="py-1"
                checked={projects.includes(project)}
                onChange={(on) =>
                  setProjects(
                    choices.filter((each) => (each === project ? on : projects.includes(each))),
                  )
                }
              >
                <span className="min-w-0 wrap-anywhere">{project}</span>
                <span className="shrink-0 text-xs text-muted">
                  {!known(project)
                    ? t('workflows.schedule-project-unknown')
                    : showsRepositories &&
                      !known(project)?.hasRepository &&
                      t('workflows.schedule-project-no-repository')}
                </span>
              </Checkbox>
            ))}
          </div>
          <p className="mt-1 text-xs text-muted">
            {t('workflows.schedule-projects-hint', { needed: workflow.usesProject })}
          </p>
        </fieldset>
      )}
      <div className="col-span-full">
        <LabelledSwitch
          label={t('workflows.schedule-switch')}
          checked={on}
          disabled={!board.canSwitch}
          onCheckedChange={setOn}
        >
          {board.canSwitch ? t('workflows.schedule-switch-hint') : t('workflows.set-by-owner')}
        </LabelledSwitch>
      </div>
    </FormDialog>
  );
}
