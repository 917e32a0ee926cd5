import { useState } from 'react';
import { ModelChoice, type ModelPick } from '@/components/jobs/model-choice';
import { closeDialogs } from '@/components/ui/dialog';
import { FormDialog } from '@/components/ui/form-dialog';
import { InSettings } from '@/components/ui/in-settings';
import { TextareaField } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { useAction } from '@/components/write/use-action';
import { runHref } from '@/lib/client/hrefs';
import { useNavigate } from '@/lib/client/use-navigate';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';

export default function QuestionDialog({ typed, onClose }: { typed: string; onClose(): void }) {
  const navigate = useNavigate();
  const { send, disabled } = useAction();
  const workers = useView('answers').data?.workers;
  const [task, setTask] = useState(typed);
  const [picked, pick] = useState<ModelPick>({});

  async function ask() {
    const result = await send({ type: 'run.start', ask: true, task, ...picked });
    if (!result.ok) return;
    onClose();
    closeDialogs();
    navigate(runHref(String(result.run)));
  }

  return (
    <FormDialog
      title={t('ask.open')}
      description={t('ask.hint')}
      onClose={onClose}
      size="md"
      submitLabel={t('ask.submit')}
      disabled={disabled || !workers?.length || !task.trim()}
      onSubmit={ask}
    >
      <TextareaField
        label={t('ask.question')}
        autoFocus
        maxLength={2000}
        value={task}
        placeholder={t('ask.placeholder')}
        onChange={setTask}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          event.currentTarget.form?.requestSubmit();
        }}
      />
      {workers?.length === 0 && (
        <Notice tone="warn">{rich('ask.no-worker', { inSettings: <InSettings /> })}</Notice>
      )}
      {!!workers?.length && <ModelChoice workers={workers} picked={picked} onPick={pick} />}
    </FormDialog>
  );
}
