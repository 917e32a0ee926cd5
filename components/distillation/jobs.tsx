import { Play, Square } from 'lucide-react';
import { ListSection } from '@/components/ui/list-section';
import { ActionButton } from '@/components/write/write-button';
import { t } from '@/lib/client/words';
import type { Distillation } from '@/lib/contract/views/distillation';
import { JobRow } from './job-row';

function obstacleOf({ missing, enabled }: Distillation): string | undefined {
  if (missing.length > 0) return t('distillation.start-needs-setup');
  return enabled ? undefined : t('distillation.start-needs-enabling');
}

export function Jobs({ distillation }: { distillation: Distillation }) {
  const { jobs } = distillation;
  const running = jobs.find(({ status }) => status === 'running');
  const obstacle = obstacleOf(distillation);
  const button = running ? (
    <ActionButton
      size="sm"
      variant="danger"
      icon={Square}
      action={{ type: 'distill.cancel', job: running.id }}
    >
      {t('distillation.cancel')}
    </ActionButton>
  ) : (
    <ActionButton
      size="sm"
      variant="primary"
      icon={Play}
      disabled={obstacle !== undefined}
      action={{ type: 'distill.start' }}
    >
      {t('distillation.distil-now')}
    </ActionButton>
  );
  return (
    <ListSection title={t('distillation.jobs')} actions={button}>
      {(obstacle || jobs.length === 0) && (
        <li className="px-4 py-3 text-xs text-muted">{obstacle ?? t('distillation.no-jobs')}</li>
      )}
      {jobs.map((job) => (
        <JobRow key={job.id} job={job} />
      ))}
    </ListSection>
  );
}
