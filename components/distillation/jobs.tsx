import { Play, Square } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { Section } from '@/components/ui/section';
import { useAction } from '@/components/write/use-action';
import { t } from '@/lib/client/words';
import type { Distillation } from '@/lib/contract/views/distillation';
import { JobRow } from './job-row';

function obstacleOf({ missing, enabled }: Distillation): string | undefined {
  if (missing.length > 0) return t('distillation.start-needs-setup');
  return enabled ? undefined : t('distillation.start-needs-enabling');
}

export function Jobs({ distillation }: { distillation: Distillation }) {
  const { jobs } = distillation;
  const { send, disabled } = useAction();
  const running = jobs.find(({ status }) => status === 'running');
  const obstacle = obstacleOf(distillation);
  const button = running ? (
    <Button
      size="sm"
      variant="danger"
      icon={Square}
      disabled={disabled}
      onClick={() => void send({ type: 'distill.cancel', job: running.id })}
    >
      {t('distillation.cancel')}
    </Button>
  ) : (
    <Button
      size="sm"
      variant="primary"
      icon={Play}
      disabled={disabled || obstacle !== undefined}
      onClick={() => void send({ type: 'distill.start' })}
    >
      {t('distillation.distil-now')}
    </Button>
  );
  return (
    <Section flush title={t('distillation.jobs')} actions={button}>
      <ul className="divide-y">
        {(obstacle || jobs.length === 0) && (
          <li className="px-4 py-3 text-xs text-muted">{obstacle ?? t('distillation.no-jobs')}</li>
        )}
        {jobs.map((job) => (
          <JobRow key={job.id} job={job} />
        ))}
      </ul>
    </Section>
  );
}
