import { QuietLine } from '@/components/ui/section';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { JobView } from '@/lib/contract/views/jobs';
import type { RunView } from '@/lib/contract/views/workflows';
import { SessionLink } from '../run-sessions';
import { isLive, reasonLine } from '../status';
import { StepFacts } from '../steps-at-work';
import { Conversation } from './conversation';
import { RunReply } from './run-reply';
import { turnsOf } from './run-turns';

/** `after` is the time of an answer that is shown above, with all that led to it left out. */
export function RunConversation({ run, after }: { run: RunView; after?: string }) {
  const work = useView('work', { run: run.id }).data;
  const { job } = run;
  const turns = turnsOf(run, work).filter(({ at }) => !after || Date.parse(at) > Date.parse(after));
  const atWork = work?.steps ?? [];
  const canReply = job ? job.canWrite : run.canSteer && isLive(run.status);
  if (!job && !canReply && turns.length + atWork.length === 0) return null;
  const idle =
    job?.state === 'working'
      ? (run.steps[0]?.reason ?? reasonLine(run) ?? t('workflows.no-output-yet'))
      : job && !after && turns.length === 0 && t('job-page.no-turns');
  return (
    <Conversation turns={turns} before={job?.continues && <Continued {...job.continues} />}>
      {atWork.map((step) => (
        <div key={step.step} className="px-4 py-2 text-xs">
          <StepFacts step={job ? { ...step, title: t('workflows.at-work') } : step} />
        </div>
      ))}
      {atWork.length === 0 && idle && <QuietLine>{idle}</QuietLine>}
      {canReply && <RunReply run={run} />}
    </Conversation>
  );
}

function Continued({ session, conversation }: NonNullable<JobView['continues']>) {
  return (
    <p className="px-4 py-2.5 text-xs text-muted">
      {t('reply.continues', { isCopy: session !== conversation })}{' '}
      <SessionLink id={session}>{t('reply.earlier-conversation')}</SessionLink>
    </p>
  );
}
