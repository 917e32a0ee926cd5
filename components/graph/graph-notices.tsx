import { Code } from '@/components/ui/code';
import { CopyButton } from '@/components/ui/copy-button';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { Notice } from '@/components/ui/notice';
import { rich, t } from '@/lib/client/words';
import type { Graph } from '@/lib/contract/views/graph';

// In English: a command.
const BUILD_COMMAND = 'brain vue --construire';

export function GraphNotices({ diagnostics }: Pick<Graph, 'diagnostics'>) {
  const problems = diagnostics.filter(({ code }) => code !== 'view_not_built');
  return (
    <>
      {problems.length < diagnostics.length && (
        <Notice
          className="m-3"
          title={t('graph.agent-view-unbuilt-title')}
          action={<CopyButton text={BUILD_COMMAND} label={t('graph.copy-the-command')} />}
        >
          {rich('graph.agent-view-unbuilt-hint', { code: <Code />, buildCommand: BUILD_COMMAND })}
        </Notice>
      )}
      {problems.length > 0 && (
        <details className="border-b px-4 py-1.5 text-xs">
          <summary className="text-warn">
            {t('graph.problems-title', { count: problems.length })}
          </summary>
          <div tabIndex={0} className="my-2 max-h-48 overflow-y-auto">
            <DiagnosticsList diagnostics={problems} />
          </div>
        </details>
      )}
    </>
  );
}
