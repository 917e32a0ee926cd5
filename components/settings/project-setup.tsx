import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { TextField } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useAction } from '@/components/write/use-action';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { write } from '@/lib/client/write';
import { RulesForm } from './rules-form';

function RepositoryForm({ project }: { project: string }) {
  const [folder, setFolder] = useState('');
  const { send, disabled, refusal } = useAction(write);
  const save = () => send({ type: 'settings.set', project: { name: project, folder } });
  return (
    <Form className="grid grid-cols-1 gap-3" onSubmit={save}>
      <p className="text-sm">{t('give.no-repository', { project })}</p>
      <TextField
        required
        label={t('settings.repository-folder')}
        hint={t('settings.project-folder-hint')}
        value={folder}
        onChange={setFolder}
      />
      {refusal && <Notice tone="danger">{refusal}</Notice>}
      <Button type="submit" variant="primary" className="justify-self-start" disabled={disabled}>
        {t('give.use-folder')}
      </Button>
    </Form>
  );
}

/** A project's repository, then how it runs. `project` is spelt as in the host's settings. */
export function ProjectSetup({ project, onConfirmed }: { project: string; onConfirmed?(): void }) {
  return (
    <ViewBoundary view={useView('settings')} label={t('settings.the-settings')}>
      {({ projects, setup }) => {
        if (!setup) return <Notice>{t('settings.remote-engine')}</Notice>;
        const set = projects.find(({ name }) => name === project);
        if (!set) return <RepositoryForm project={project} />;
        return <RulesForm project={set} onConfirmed={onConfirmed} />;
      }}
    </ViewBoundary>
  );
}
