import { Wrench } from 'lucide-react';
import { useState } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { TextField } from '@/components/ui/input';
import { lazyDialog } from '@/components/ui/lazy';
import { ActionButton } from '@/components/write/write-button';
import { t } from '@/lib/client/words';
import type { SettingsView } from '@/lib/contract/views/settings';
import { SettingForm } from './setting-form';
import { useCheck } from './use-check';
import { useSetting } from './use-setting';

const RulesDialog = lazyDialog(() => import('./rules-dialog'));

type Project = SettingsView['projects'][number];

function ProjectRow({ project, onRules }: { project: Project; onRules(): void }) {
  const { name, folder, byFlag, suggested } = project;
  const check = useCheck({ what: 'project', folder }, { label: t('settings.test', { name }) });
  return (
    <li className="flex flex-wrap items-center gap-2 px-3 py-2">
      <div className="min-w-0 flex-1 basis-40 wrap-anywhere">
        <p className="text-sm font-medium">{name}</p>
        <p className="font-mono text-xs text-muted">{folder}</p>
        <p className="mt-1 text-xs text-muted">
          {suggested ? (
            <Badge tone="warn">{t('rules.not-confirmed')}</Badge>
          ) : project.check ? (
            <Code>{project.check}</Code>
          ) : (
            t('rules.no-check')
          )}
        </p>
      </div>
      <Button icon={Wrench} aria-description={name} onClick={onRules}>
        {t('rules.open')}
      </Button>
      {check.button}
      {byFlag ? (
        <Badge>{t('settings.project-fixed-by-flag')}</Badge>
      ) : (
        <ActionButton
          aria-label={t('settings.forget', { name })}
          action={{ type: 'settings.set', project: { name, folder: null } }}
        >
          {t('settings.forget-button')}
        </ActionButton>
      )}
      {check.outcome}
    </li>
  );
}

export function ProjectsForm({ projects }: Pick<SettingsView, 'projects'>) {
  const { fields, bind, save, changed, disabled } = useSetting({ name: '', folder: '' });
  const [rulesOf, setRulesOf] = useState<string>();
  const { folder } = fields;
  const name = fields.name.trim();
  const check = useCheck({ what: 'project', folder }, { disabled: !folder });
  return (
    <>
      <SettingForm
        title={t('settings.projects')}
        about={t('settings.projects-hint')}
        on={projects.length > 0}
        check={check}
        canSave={changed && !disabled}
        saveLabel={
          projects.some((each) => each.name === name)
            ? t('settings.change-the-folder')
            : t('settings.add-project')
        }
        onSave={() => save({ project: { name, folder } })}
      >
        {projects.length > 0 && (
          <ul className="divide-y rounded-md border">
            {projects.map((project) => (
              <ProjectRow
                key={project.name}
                project={project}
                onRules={() => setRulesOf(project.name)}
              />
            ))}
          </ul>
        )}
        <div className="grid gap-3 sm:grid-cols-[1fr_2fr]">
          <TextField label={t('settings.project-name')} required {...bind('name')} />
          <TextField
            label={t('settings.repository-folder')}
            hint={t('settings.project-folder-hint')}
            required
            {...bind('folder')}
          />
        </div>
      </SettingForm>
      {rulesOf && <RulesDialog project={rulesOf} onClose={() => setRulesOf(undefined)} />}
    </>
  );
}
