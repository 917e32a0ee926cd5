import { useId, useState } from 'react';
import { ModelChoice, type ModelPick } from '@/components/jobs/model-choice';
import { Button } from '@/components/ui/button';
import { closeDialogs, Dialog } from '@/components/ui/dialog';
import { InSettings } from '@/components/ui/in-settings';
import { TextareaField } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { runHref } from '@/components/workflows/links';
import { useAction } from '@/components/write/use-action';
import { useNavigate } from '@/lib/client/use-navigate';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';

export default function QuestionDialog({ typed, onClose }: { typed: string; onClose(): void }) {
  const id = useId();
  const navigate = useNavigate();
  const { send, disabled } = useAction();
  const workers = useView('answers').data?.workers;
  const [task, setTask] = useState(typed);
  const [picked, pick] = useState<ModelPick>({});
  const canAsk = !disabled && !!workers?.length && !!task.trim();

  async function ask() {
    if (!canAsk) return;
    const result = await send({ type: 'run.start', ask: true, task, ...picked });
    if (!result.ok) return;
    onClose();
    closeDialogs();
    navigate(runHref(String(result.run)));
  }

  return (
    <Dialog
      title={t('ask.open')}
      description={t('ask.hint')}
      onClose={onClose}
      footer={
        <Button variant="primary" type="submit" form={id} disabled={!canAsk}>
          {t('ask.submit')}
        </Button>
      }
    >
      <form
        id={id}
        className="grid grid-cols-1 gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          void ask();
        }}
      >
        <TextareaField
          label={t('ask.question')}
          autoFocus
          rows={3}
          maxLength={2000}
          value={task}
          placeholder={t('ask.placeholder')}
          onChange={setTask}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            void ask();
          }}
        />
        {workers?.length === 0 && (
          <Notice tone="warn">{rich('ask.no-worker', { inSettings: <InSettings /> })}</Notice>
        )}
        {!!workers?.length && <ModelChoice workers={workers} picked={picked} onPick={pick} />}
      </form>
    </Dialog>
  );
}
