import { Bot } from 'lucide-react';
import { useId, useState, type MouseEvent, type ReactNode } from 'react';
import { ModelChoice, type ModelPick } from '@/components/jobs/model-choice';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Dialog } from '@/components/ui/dialog';
import { Form } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { NewJob } from '@/lib/contract/views/jobs';
import type { ActionOf } from '@/lib/contract/write';
import { JobNeeds } from './job-needs';

/** Without these the job would stall, or would start with no set-up and end unchecked. */
function missing({ project, setup }: NewJob): string | undefined {
  if (!project || !setup) return undefined;
  if (!setup.hasRepository) return setup.hasWorker ? t('give.needs-repository') : undefined;
  return setup.hasRules ? undefined : t('give.needs-rules');
}

/** What applies to every job of the form. */
export type Choices = Pick<ActionOf<'run.start'>, 'worker' | 'model' | 'noRepository'>;

interface Props {
  project: string | undefined;
  ready: boolean;
  /** Beside the button, unless something must be set first. */
  status?: string;
  /** Resolves to the cause, if it was refused. */
  onGive(choices: Choices): Promise<string | undefined>;
  onClose(): void;
  /** What is given, and to whom. */
  children: ReactNode;
}

export function GiveDialog({ project, ready, status, onGive, onClose, children }: Props) {
  const formId = useId();
  const needsId = useId();
  const canWrite = useCanWrite();
  const { data: job, error } = useView('new-job', { project });
  const [picked, pick] = useState<ModelPick>({});
  const [sending, setSending] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const [isNotCode, setIsNotCode] = useState(false);
  const lacksRepository = !!job?.project && job.setup?.hasRepository === false;
  const noRepository = (lacksRepository && isNotCode) || undefined;
  const lack = job && !noRepository && missing(job);
  const canGive = canWrite && ready && !!job && !lack && !sending;
  const fault = refusal ?? error?.message;

  /** On a phone they are below the fold. */
  function showNeeds(event: MouseEvent) {
    event.preventDefault();
    document.getElementById(needsId)?.focus({ preventScroll: true });
    document.getElementById(needsId)?.scrollIntoView();
  }

  async function give() {
    if (!canGive) return;
    setSending(true);
    setRefusal(await onGive({ ...picked, noRepository }));
    setSending(false);
  }

  return (
    <Dialog
      title={t('give.open')}
      description={project ? t('give.about-project', { project }) : t('give.no-project-hint')}
      onClose={onClose}
      footer={
        <>
          {fault && (
            <Notice tone="danger" className="w-full">
              {fault}
            </Notice>
          )}
          <p role="status" className="min-w-0 flex-1 text-xs text-muted">
            {lack ? (
              <a href={`#${needsId}`} className="text-accent underline" onClick={showNeeds}>
                {lack}
              </a>
            ) : (
              status
            )}
          </p>
          <Button variant="primary" icon={Bot} type="submit" form={formId} disabled={!canGive}>
            {t('give.submit')}
          </Button>
        </>
      }
    >
      <div className="grid grid-cols-1 gap-4">
        <Form
          id={formId}
          className="grid grid-cols-1 gap-4"
          onChange={() => setRefusal(undefined)}
          onSubmit={give}
        >
          {children}
          <ModelChoice workers={job?.setup?.workers ?? []} picked={picked} onPick={pick} />
        </Form>
        <div
          id={needsId}
          tabIndex={-1}
          className="grid scroll-mt-4 grid-cols-1 gap-4 outline-none empty:hidden"
        >
          {lacksRepository && (
            <Checkbox checked={isNotCode} onChange={setIsNotCode}>
              {t('give.not-code')}
            </Checkbox>
          )}
          {job && (
            <JobNeeds key={job.project} {...job} project={noRepository ? null : job.project} />
          )}
        </div>
      </div>
    </Dialog>
  );
}
