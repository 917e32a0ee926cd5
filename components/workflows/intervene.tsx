import { Megaphone } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Textarea } from '@/components/ui/input';
import { Section } from '@/components/ui/section';
import { Select } from '@/components/ui/select';
import { useDraft } from '@/lib/client/drafts';
import { t } from '@/lib/client/words';
import type { RunView, StepView } from '@/lib/contract/views/workflows';
import { StepOptions } from './step-options';
import { useAction } from '@/components/write/use-action';

export function Intervene({ run }: { run: RunView }) {
  const [note = '', setNote] = useDraft<string>(`intervene:${run.id}`);
  const [target, setTarget] = useState('');
  const { send, disabled } = useAction();

  // The step that is chosen stays in the list if it ends meanwhile, or the list would show another.
  const isOffered = ({ index, locked, status }: StepView) =>
    !locked && (String(index) === target || (status !== 'succeeded' && status !== 'skipped'));

  async function submit() {
    const step = target ? Number(target) : undefined;
    const result = await send({ type: 'run.intervene', run: run.id, step, note });
    if (result.ok) setNote(undefined);
  }

  return (
    <Section
      title={t('workflows.intervene')}
      actions={t('workflows.guidance-joins-memory-workers')}
    >
      <div className="flex flex-wrap items-start justify-end gap-2">
        <Textarea
          aria-label={t('workflows.guidance')}
          placeholder={t('workflows.what-should-agents-know')}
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
      </div>
    </Section>
  );
}
