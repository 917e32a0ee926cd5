import { useState } from 'react';
import { lazyDialog } from '@/components/ui/lazy';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { WorkflowCard } from '@/components/workflows/workflow-card';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { InboxItem } from '@/lib/contract/views/inbox';

const EditorDialog = lazyDialog(() => import('@/components/write/editor-dialog'));

export default function ScheduleCard({ subject }: InboxItem) {
  const view = useView('ambient');
  const [editing, setEditing] = useState(false);
  return (
    <ViewBoundary view={view}>
      {(board) => {
        const workflow = board.workflows.find(({ id }) => id === subject);
        return (
          workflow && (
            <div className="p-4">
              <WorkflowCard
                workflow={workflow}
                board={board}
                selected={false}
                onEdit={() => setEditing(true)}
              />
              {editing && (
                <EditorDialog
                  description={t('workflows.editor-hint')}
                  path={workflow.path}
                  onClose={() => setEditing(false)}
                />
              )}
            </div>
          )
        );
      }}
    </ViewBoundary>
  );
}
