import type { StepView } from '@/lib/contract/views/workflows';

export function stepName({ id, title, locked }: StepView): string {
  if (locked) return 'CORTEX core';
  return title.includes(id) ? title : `${id} · ${title}`;
}

export function StepOptions({ steps }: { steps: StepView[] }) {
  return (
    <>
      <option value="">All steps</option>
      {steps.map((step) => (
        <option key={step.index} value={step.index}>
          {stepName(step)}
        </option>
      ))}
    </>
  );
}
