import { t } from '@/lib/client/words';
import type { WorkflowView } from '@/lib/contract/views/workflows';
import { ChainDiagram } from './chain-diagram';
import { StepBox, type DiagramStep } from './step-box';

interface Props {
  form: WorkflowView['form'];
  steps: DiagramStep[];
  total: number;
}

export function Diagram({ form, steps, total }: Props) {
  if (steps.length === 0) return null;
  return (
    <>
      {form === 'chain' ? (
        <ChainDiagram steps={steps} />
      ) : (
        <ul
          aria-label={t('workflows.items')}
          className="grid grid-cols-[repeat(auto-fill,minmax(9.25rem,1fr))] gap-2"
        >
          {steps.map((step) => (
            <li key={step.index}>
              <StepBox step={step} />
            </li>
          ))}
        </ul>
      )}
      {total > steps.length && (
        <p className="text-xs text-muted">
          {t('workflows.of-shown', { count: steps.length, total })}
        </p>
      )}
    </>
  );
}
