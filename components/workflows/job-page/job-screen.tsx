import type { ReactNode } from 'react';
import { CommandLine } from '@/components/ui/command-line';
import { Details } from '@/components/ui/details';
import { lazyPart } from '@/components/ui/lazy';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { JobView } from '@/lib/contract/views/jobs';
import type { RunView } from '@/lib/contract/views/workflows';
import { RunConversation } from '../conversation/run-conversation';
import { finalReviewIn } from '../final-review';
import { BranchNotices } from '../run-branch';
import { isLive, reasonLine } from '../status';
import { Asked } from './asked';
import { Work } from './work';

const Answers = lazyPart(() => import('../answer/answers'));

const COLUMN = 'flex min-w-0 flex-col gap-4 max-lg:contents';

type Props = { run: RunView; job: JobView; children: ReactNode };

/** The work leads once there is some to judge. Until then, the conversation does. */
export function JobScreen({ run, job, children: details }: Props) {
  const hasWork =
    !!run.landing &&
    (run.checks.length > 0 ||
      !!run.landed ||
      !!finalReviewIn(run) ||
      ['open', 'rejected', 'merged'].includes(run.branchState ?? ''));
  const workLeads = hasWork && job.state !== 'working' && job.state !== 'waiting';
  const conversation = <RunConversation run={run} />;
  const reason =
    job.state !== 'working' &&
    job.state !== 'review' &&
    run.status !== 'succeeded' &&
    reasonLine(run);
  const isAsking = run.interactions.some(({ open }) => open);
  return (
    <>
      {reason && !isAsking && (
        <Notice tone={job.state === 'failed' ? 'danger' : 'info'}>
          <p className="line-clamp-6 whitespace-pre-wrap">{reason}</p>
        </Notice>
      )}
      {job.isQuestion ? (
        <div className="grid max-w-4xl grid-cols-1 gap-4">
          <Answers run={run} />
        </div>
      ) : (
        <div className="flex gap-4 max-lg:flex-col lg:items-start">
          <div className={`${COLUMN} flex-1`}>
            {!workLeads && conversation}
            {hasWork ? <Work run={run} /> : <BranchNotices run={run} />}
          </div>
          <div className={`${COLUMN} w-80 shrink-0 empty:hidden 2xl:w-md`}>
            {job.continues ? (
              <TakeBack conversation={job.continues.conversation} isBusy={isLive(run.status)} />
            ) : (
              <Asked job={job} title={run.title} />
            )}
            {workLeads && conversation}
          </div>
        </div>
      )}
      <Details>
        <div className="grid grid-cols-1 gap-4">{details}</div>
      </Details>
    </>
  );
}

/** The command with which a continued conversation goes back to a terminal. */
function TakeBack({ conversation, isBusy }: { conversation: string; isBusy: boolean }) {
  const resume = useView('live/{id}', { id: conversation, limit: 1 }).data?.resume;
  if (!resume) return null;
  return (
    <Section title={t('reply.take-back')}>
      <CommandLine command={resume} label={t('live.copy-the-command')} />
      {isBusy && <p className="mt-2 text-xs text-muted">{t('reply.take-back-later')}</p>}
    </Section>
  );
}
