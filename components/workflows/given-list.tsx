import { t } from '@/lib/client/words';
import type { Given } from '@/lib/contract/inputs';

/** What a run was started with, in full and as plain text: an authorization rests on it. */
export function GivenList({ given: { project, inputs } }: { given: Given }) {
  const rows = [
    ...(project ? [{ name: '', label: t('workflows.project'), value: project }] : []),
    ...inputs,
  ];
  return (
    <div role="group" aria-label={t('workflows.started-with')}>
      <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] items-baseline gap-x-4 gap-y-1.5 rounded-md border px-3 py-2 text-sm">
        {rows.map(({ name, label, value }) => (
          <div key={name} className="contents">
            <dt className="text-xs wrap-anywhere text-muted">{label}</dt>
            <dd className="wrap-anywhere whitespace-pre-wrap">{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
