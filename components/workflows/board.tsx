import { Plus, ShieldCheck, Workflow } from 'lucide-react';
import { Code } from '@/components/ui/code';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { DialogButton } from '@/components/ui/dialog-button';
import { EmptyState } from '@/components/ui/empty-state';
import { lazyDialog } from '@/components/ui/lazy';
import { Notice } from '@/components/ui/notice';
import { Page } from '@/components/ui/page';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { WriteButton } from '@/components/write/write-button';
import { openNewForm } from '@/lib/client/location';
import { usePagedView } from '@/lib/client/use-offset';
import { useQueryParam } from '@/lib/client/use-query-param';
import { rich, t } from '@/lib/client/words';
import type { WorkflowView } from '@/lib/contract/views/workflows';
import { AgentSwitches } from './agent-switches';
import { HeldRuns } from './held-runs';
import { Inbox } from './inbox';
import { RunList } from './run-list';
import { WithoutWorker } from './without-worker';
import { WorkflowCard } from './workflow-card';

const OversightDialog = lazyDialog(() => import('@/components/oversight/oversight-dialog'));
const NewWorkflow = lazyDialog(() => import('./new-workflow'));
const EditorDialog = lazyDialog(() => import('@/components/write/editor-dialog'));

const runnableFirst = (a: WorkflowView, b: WorkflowView) =>
  Number(b.status === 'ready') - Number(a.status === 'ready');

const isBlocked = ({ schedule }: WorkflowView) => schedule?.on && schedule.obstacles.length > 0;

export function Board() {
  const [workflow] = useQueryParam('workflow');
  const [editing, setEditing] = useQueryParam('edit');
  const [creating, setCreating] = useQueryParam('new');
  const view = usePagedView('ambient', { workflow: workflow ?? undefined, limit: 10 });
  const workflows = view.data?.workflows ?? [];
  const edited = workflows.find(({ id }) => id === editing);
  const create = (
    <WriteButton icon={Plus} disabled={!view.data} onClick={openNewForm}>
      {t('workflows.new-workflow')}
    </WriteButton>
  );
  return (
    <Page
      title={t('workflows.ambient-board')}
      description={t('workflows.subtitle')}
      actions={
        <>
          <DialogButton icon={ShieldCheck} dialog={(close) => <OversightDialog onClose={close} />}>
            {t('oversight.approvals')}
          </DialogButton>
          {create}
        </>
      }
    >
      <ViewBoundary view={view} label={t('workflows.the-board')}>
        {(board) => (
          <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,1fr)_21rem]">
            <div className="grid grid-cols-1 gap-4">
              {/* An empty inbox says that nothing needs a person, which a waiting run or a schedule may. */}
              {((board.held.length + board.withoutWorker.length === 0 &&
                !workflows.some(isBlocked)) ||
                board.interactions.some(({ open }) => open)) && (
                <Inbox interactions={board.interactions} />
              )}
              <WithoutWorker runs={board.withoutWorker} />
              <HeldRuns title={t('workflows.delayed-runs')} runs={board.delayed} />
              <HeldRuns title={t('workflows.held-back')} runs={board.held} />
              <DiagnosticsList diagnostics={board.diagnostics} />
              {workflow && !workflows.some(({ id }) => id === workflow) && (
                <Notice>
                  {rich('workflows.workflow-not-found', { code: <Code />, workflow })}
                </Notice>
              )}
              {workflows.length === 0 && (
                <EmptyState
                  framed
                  icon={Workflow}
                  title={t('workflows.no-workflows-yet')}
                  action={create}
                >
                  {rich('workflows.no-workflows-hint', { code: <Code /> })}
                </EmptyState>
              )}
              {workflows.toSorted(runnableFirst).map((each) => (
                <WorkflowCard
                  key={each.id}
                  workflow={each}
                  board={board}
                  selected={each.id === workflow}
                  onEdit={() => setEditing(each.id)}
                />
              ))}
            </div>
            <div className="grid grid-cols-1 gap-4">
              <RunList board={board} />
              <AgentSwitches agents={board.agents} canSwitch={board.canSwitch} />
            </div>
          </div>
        )}
      </ViewBoundary>
      {creating && view.data && <NewWorkflow board={view.data} onClose={() => setCreating(null)} />}
      {edited && (
        <EditorDialog
          description={t('workflows.editor-hint')}
          path={edited.path}
          onClose={() => setEditing(null)}
        />
      )}
    </Page>
  );
}
