import { Megaphone } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Textarea } from '@/components/ui/input';
import { Section } from '@/components/ui/section';
import { Select } from '@/components/ui/select';
import { useDraft } from '@/lib/client/drafts';
import { t } from '@/lib/client/words';
import type { RunView, StepView } from '@/lib/contract/views/workflows';
import { GuidanceList } from './guidance-list';
import { isLive } from './status';
import { StepOptions } from './step-options';
import { useAction } from '@/components/write/use-action';

/** What became of guidance stays on the page after the run has ended. */
export function Intervene({ run }: { run: RunView }) {
  const canGuide = run.canSteer && isLive(run.status);
  if (!canGuide && run.guidance.length === 0) return null;
  return (
    <Section
      flush
      title={canGuide ? t('workflows.intervene') : t('workflows.guidance')}
      actions={canGuide && t('workflows.guidance-reaches-worker')}
    >
      <div className="divide-y">
        {canGuide && <GuidanceForm run={run} />}
        {run.guidance.length > 0 && <GuidanceList run={run} />}
      </div>
    </Section>
  );
}

function GuidanceForm({ run }: { run: RunView }) {
  const [note = '', setNote] = useDraft<string>(`intervene:${run.id}`);
  const [target, setTarget] = useState('');
  const [stopsTool, setStopsTool] = useState(false);
  const { send, disabled } = useAction();
  const isAtWork = run.steps.some(
    ({ index, status }) => status === 'running' && (!target || String(index) === target),
  );
  const interrupt = stopsTool && isAtWork;

  // The step that is chosen stays in the list if it ends meanwhile, or the list would show another.
  const isOffered = ({ index, locked, status }: StepView) =>
    !locked && (String(index) === target || (status !== 'succeeded' && status !== 'skipped'));

  async function submit() {
    const step = target ? Number(target) : undefined;
    const result = await send({
      type: 'run.intervene',
      run: run.id,
      step,
      note,
      interrupt: interrupt || undefined,
    });
    if (!result.ok) return;
    setNote(undefined);
    setStopsTool(false);
  }

  return (
    <div className="flex flex-wrap items-start justify-end gap-2 p-4">
      <Textarea
        aria-label={t('workflows.guidance')}
        placeholder={t('workflows.guidance-field')}
        rows={1}
        maxLength={10_000}
        className="field-sizing-content max-h-48 flex-1 basis-72"
        value={note}
        onChange={(event) => setNote(event.target.value || undefined)}
      />
      <Select
        aria-label={t('workflows.step-to-guide')}
        className="w-40"
        value={target}
        onChange={(event) => setTarget(event.target.value)}
      >
        <StepOptions steps={run.steps.filter(isOffered)} />
      </Select>
      <Button icon={Megaphone} disabled={disabled || !note.trim()} onClick={submit}>
        {t('workflows.send-guidance')}
      </Button>
      <Checkbox
        className="w-full text-xs text-muted"
        checked={interrupt}
        disabled={!isAtWork}
        onChange={(event) => setStopsTool(event.target.checked)}
      >
        {t('workflows.interrupt-option')}
      </Checkbox>
    </div>
  );
}
