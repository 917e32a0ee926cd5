import { Code } from '@/components/ui/code';
import { CopyButton } from '@/components/ui/copy-button';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { Notice } from '@/components/ui/notice';
import type { Graph } from '@/lib/contract/views/graph';

const BUILD_COMMAND = 'brain vue --construire';

export function GraphNotices({ diagnostics }: Pick<Graph, 'diagnostics'>) {
  const problems = diagnostics.filter(({ code }) => code !== 'view_not_built');
  return (
    <>
      {problems.length < diagnostics.length && (
        <Notice
          className="m-3"
          title="The agent view is not built"
          action={<CopyButton text={BUILD_COMMAND} label="Copy the command" />}
        >
          These are the agents that <Code>agents/</Code> will hold. Sessions read that folder, so
          run <Code>{BUILD_COMMAND}</Code> in the brain’s folder.
        </Notice>
      )}
      {problems.length > 0 && (
        <details className="border-b px-4 py-1.5 text-xs">
          <summary className="text-warn">Problems that affect the graph: {problems.length}</summary>
          <div tabIndex={0} className="my-2 max-h-48 overflow-y-auto">
            <DiagnosticsList diagnostics={problems} />
          </div>
        </details>
      )}
    </>
  );
}
