import { AppLink } from '@/components/ui/app-link';
import { ListSection } from '@/components/ui/list-section';
import { runHref } from '@/lib/client/hrefs';
import type { RunSummary } from '@/lib/contract/views/workflows';
import { RunControls } from './run-controls';
import { progressLine, reasonLine } from './status';

export function HeldRuns({ title, runs }: { title: string; runs: RunSummary[] }) {
  if (runs.length === 0) return null;
  return (
    <ListSection title={title} count={runs.length}>
      {runs.map((run) => (
        <li key={run.id} className="flex flex-wrap items-center gap-2 px-4 py-3">
          <div className="min-w-0 flex-1 basis-64">
            <AppLink
              href={runHref(run.id)}
              className="text-sm font-medium wrap-anywhere hover:underline"
            >
              {run.title}
            </AppLink>
            <p className="text-xs wrap-anywhere text-muted">
              {progressLine(run)} · {reasonLine(run)}
            </p>
          </div>
          <RunControls run={run} />
        </li>
      ))}
    </ListSection>
  );
}
