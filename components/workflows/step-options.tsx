import { t } from '@/lib/client/words';
import type { StepView } from '@/lib/contract/views/workflows';

export function stepName({ id, title, locked }: StepView): string {
  if (locked) return t('workflows.cortex-core');
  return title.includes(id) ? title : `${id} · ${title}`;
}

export function StepOptions({ steps }: { steps: StepView[] }) {
  return (
    <>
      <option value="">{t('workflows.all-steps')}</option>
      {steps.map((step) => (
        <option key={step.index} value={step.index}>
          {stepName(step)}
        </option>
      ))}
    </>
  );
}
