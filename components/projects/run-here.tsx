import { Workflow } from 'lucide-react';
import { useState } from 'react';
import { ButtonLink } from '@/components/ui/app-link';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { ViewBoundary } from '@/components/ui/view-boundary';
import RunForm from '@/components/workflows/run-form';
import { runHref } from '@/lib/client/hrefs';
import { openNewForm } from '@/lib/client/location';
import { useNavigate } from '@/lib/client/use-navigate';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';

export default function RunHere({ project, onClose }: { project: string; onClose(): void }) {
  const navigate = useNavigate();
  const view = useView('ambient', { limit: 0 });
  const [chosen, choose] = useState<string>();
  const ready = view.data?.workflows.filter(({ status }) => status === 'ready') ?? [];
  const workflow = ready.find(({ id }) => id === chosen);
  const known = view.data?.projects.find(({ name }) => name.normalize('NFC') === project);
  function createNote() {
    onClose();
    openNewForm();
  }

  if (view.data && workflow) {
    return (
      <RunForm
        workflow={workflow}
        projects={view.data.projects}
        initialProject={known?.name}
        onStarted={(run) => navigate(runHref(run))}
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog size="sm" title={t('projects.run-workflow', { project })} onClose={onClose}>
      <ViewBoundary view={view} label={t('projects.the-workflows')}>
        {() => {
          if (!known)
            return (
              <Notice
                action={
                  <Button size="sm" onClick={createNote}>
                    {t('projects.create-its-note')}
                  </Button>
                }
              >
                {t('projects.run-needs-note')}
              </Notice>
            );
          if (ready.length === 0) {
            const link = (
              <ButtonLink href="/ambient" variant="primary">
                {t('projects.open-the-workflows')}
              </ButtonLink>
            );
            return (
              <EmptyState icon={Workflow} title={t('projects.no-workflows-title')} action={link}>
                {t('projects.no-workflows-hint')}
              </EmptyState>
            );
          }
          return (
            <ul className="-m-2 grid grid-cols-1">
              {ready.map(({ id, name, description }) => (
                <li key={id}>
                  <button
                    type="button"
                    className="w-full rounded-md p-2 text-left wrap-anywhere hover:bg-raised"
                    onClick={() => choose(id)}
                  >
                    <span className="block text-sm font-medium">{name}</span>
                    <span className="line-clamp-2 text-xs text-muted">{description}</span>
                  </button>
                </li>
              ))}
            </ul>
          );
        }}
      </ViewBoundary>
    </Dialog>
  );
}
