import { AppLink } from '@/components/ui/app-link';
import { Section } from '@/components/ui/section';
import type { RunSummary } from '@/lib/contract/views/workflows';
import { runHref } from './links';
import { RunControls } from './run-controls';

export function HeldRuns({ runs }: { runs: RunSummary[] }) {
  if (runs.length === 0) return null;
  return (
    <Section title="Held back" count={runs.length} flush>
      <ul className="divide-y">
        {runs.map((run) => (
          <li key={run.id} className="flex flex-wrap items-center gap-2 px-4 py-3">
            <div className="min-w-0 flex-1 basis-64">
              <AppLink
                href={runHref(run.id)}
                className="text-[0.8125rem] font-medium hover:underline"
              >
                Run of {run.workflow}, {run.done} of {run.total} steps done
              </AppLink>
              <p className="text-xs wrap-anywhere text-muted">{run.reason}</p>
            </div>
            <RunControls run={run} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
