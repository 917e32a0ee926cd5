import { FactList } from '@/components/ui/fact-list';
import { t } from '@/lib/client/words';
import type { Given } from '@/lib/contract/inputs';

/** What a run was started with, in full and as plain text: an authorization rests on it. */
export function GivenList({ given: { project, inputs } }: { given: Given }) {
  const facts = inputs.map(({ label, value }) => [label, value] as const);
  return (
    <div role="group" aria-label={t('workflows.started-with')}>
      <FactList
        facts={[[t('workflows.project'), project], ...facts]}
        className="rounded-md border px-3 py-2 text-sm"
      />
    </div>
  );
}
