import { WorkerFacts } from '@/components/jobs/worker-facts';
import { ProjectSetup } from '@/components/settings/project-setup';
import RulesDialog from '@/components/settings/rules-dialog';
import { useCheck } from '@/components/settings/use-check';
import { Code } from '@/components/ui/code';
import { DialogButton } from '@/components/ui/dialog-button';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { ActionButton } from '@/components/write/write-button';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';
import type { NewJob } from '@/lib/contract/views/jobs';
import type { Setup } from '@/lib/contract/views/settings';

function NoWorker({ programs }: Setup['worker']) {
  const found = programs.filter((program) => program.found);
  const check = useCheck({ what: 'worker' }, { label: t('give.look-for-workers') });
  return (
    <Notice tone="warn" title={t('give.no-worker')}>
      <p>{t('give.no-worker-hint')}</p>
      {found.map((program) => (
        <div key={program.name} className="mt-2 grid justify-items-start gap-1">
          <ActionButton action={{ type: 'settings.set', worker: program.name }}>
            {t('give.use-worker', { label: program.label })}
          </ActionButton>
          <WorkerFacts {...program} />
        </div>
      ))}
      {found.length === 0 && (
        <div className="mt-1 grid justify-items-start gap-2">
          <p className="text-xs text-muted">
            {t('give.none-installed', { labels: programs.map(({ label }) => label).join(', ') })}
          </p>
          {check.button}
          {check.outcome}
        </div>
      )}
    </Notice>
  );
}

/** What a job lacks, each with the form that sets it. Anyone but the host learns that it waits. */
export function JobNeeds({ project, setup }: NewJob) {
  const worker = useView('settings', setup ? {} : null).data?.setup?.worker;
  if (!setup) return <Notice>{t('give.awaits-host')}</Notice>;
  const { hasWorker, hasRules, check } = setup;
  return (
    <>
      {!hasWorker && worker && <NoWorker {...worker} />}
      {project && !hasRules && (
        <Section title={t('rules.open-named', { project })}>
          <ProjectSetup project={project} />
        </Section>
      )}
      {hasRules && (
        <div className="flex items-center gap-2 text-xs text-muted">
          <p className="min-w-0 flex-1">
            {check ? rich('give.checked-by', { check, code: <Code /> }) : t('give.unchecked')}
          </p>
          <DialogButton
            size="sm"
            dialog={(close) => project && <RulesDialog project={project} onClose={close} />}
          >
            {t('give.change-rules')}
          </DialogButton>
        </div>
      )}
    </>
  );
}
