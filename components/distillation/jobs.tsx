import { Play, Square } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { Section } from '@/components/ui/section';
import { useAction } from '@/components/write/use-action';
import type { Distillation } from '@/lib/contract/views/distillation';
import { JobRow } from './job-row';

function obstacleOf({ missing, enabled }: Distillation): string | undefined {
  if (missing.length > 0) return 'A job can run once Cosmos is started as shown above.';
  return enabled ? undefined : 'Turn distillation on to run a job.';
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
      Cancel
    </Button>
  ) : (
    <Button
      size="sm"
      variant="primary"
      icon={Play}
      disabled={disabled || obstacle !== undefined}
      onClick={() => void send({ type: 'distill.start' })}
    >
      Distil now
    </Button>
  );
  return (
    <Section flush title="Jobs" actions={button}>
      <ul className="divide-y">
        {(obstacle || jobs.length === 0) && (
          <li className="px-4 py-3 text-xs text-muted">
            {obstacle ?? 'No job yet. Each one reads only what is new since the last.'}
          </li>
        )}
        {jobs.map((job) => (
          <JobRow key={job.id} job={job} />
        ))}
      </ul>
    </Section>
  );
}
