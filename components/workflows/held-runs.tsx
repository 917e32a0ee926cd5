import { AppLink } from '@/components/ui/app-link';
import { Section } from '@/components/ui/section';
import { t } from '@/lib/client/words';
import type { RunSummary } from '@/lib/contract/views/workflows';
import { runHref } from './links';
import { RunControls } from './run-controls';
import { reasonLine } from './status';

export function HeldRuns({ title, runs }: { title: string; runs: RunSummary[] }) {
  if (runs.length === 0) return null;
  return (
    <Section title={title} count={runs.length} flush>
      <ul className="divide-y">
        {runs.map((run) => (
          <li key={run.id} className="flex flex-wrap items-center gap-2 px-4 py-3">
            <div className="min-w-0 flex-1 basis-64">
              <AppLink href={runHref(run.id)} className="text-sm font-medium hover:underline">
                {t('workflows.run-steps-done', {
                  run: run.title,
                  done: run.done,
                  total: run.total,
                })}
              </AppLink>
              <p className="text-xs wrap-anywhere text-muted">{reasonLine(run)}</p>
            </div>
            <RunControls run={run} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
