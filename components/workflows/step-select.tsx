import type { ComponentProps } from 'react';
import { Select } from '@/components/ui/select';
import { t } from '@/lib/client/words';
import type { StepView } from '@/lib/contract/views/workflows';

export function stepName({ id, title, locked }: StepView): string {
  if (locked) return t('workflows.cortex-core');
  return title.includes(id) ? title : `${id} · ${title}`;
}

type Props = ComponentProps<typeof Select<string>> & { steps: StepView[] };

export function StepSelect({ steps, ...select }: Props) {
  const names = Object.fromEntries(steps.map((step) => [step.index, stepName(step)]));
  return <Select none={t('workflows.all-steps')} options={names} {...select} />;
}
