import { ArrowLeft } from 'lucide-react';
import { JobStateBadge } from '@/components/jobs/job-state';
import { RuleProject } from '@/components/rule-form/make-rule-button';
import { ButtonLink } from '@/components/ui/app-link';
import { authorName } from '@/components/ui/author';
import { Card } from '@/components/ui/card';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { formatCost } from '@/components/ui/figures';
import { Page } from '@/components/ui/page';
import { RelativeTime } from '@/components/ui/relative-time';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { workflowHref } from '@/lib/client/hrefs';
import { useOffset, usePagedView } from '@/lib/client/use-offset';
import { useQueryParam } from '@/lib/client/use-query-param';
import { t } from '@/lib/client/words';
import type { JobView } from '@/lib/contract/views/jobs';
import type { RunView } from '@/lib/contract/views/workflows';
import { RunConversation } from './conversation/run-conversation';
import { Diagram } from './diagram';
import { Elapsed } from './elapsed';
import { finalReviewIn } from './final-review';
import { GivenList } from './given-list';
import { Inbox } from './inbox';
import { DecisionBar } from './job-page/decision-bar';
import { JobScreen } from './job-page/job-screen';
import { Work } from './job-page/work';
import { RetryFailed } from './retry-button';
import { BranchNotices } from './run-branch';
import { RunAgain, RunControls } from './run-controls';
import { RunMemory } from './run-memory';
import { RunSessions } from './run-sessions';
import { RunTimeline } from './run-timeline';
import { isLive, progressLine, reasonLine, shownStatus, StatusBadge } from './status';
import { GetAWorker } from './without-worker';

export default function RunPage({ id }: { id: string }) {
  const stepOffset = useOffset('stepOffset');
  const [step] = useQueryParam('step');
  const view = usePagedView('runs/{id}', {
    id,
    stepOffset,
    step: /^\d{1,9}$/.test(step ?? '') ? Number(step) : undefined,
  });
  const run = view.data;
  return (
    <RuleProject value={run?.given?.project}>
      <div className="flex min-h-full flex-col">
        <div className="flex-1">
          <Page
            title={run?.title ?? t('workflows.run-title')}
            description={
              run?.job ? (
                <JobFacts run={run} job={run.job} />
              ) : (
                <span className="font-mono text-xs wrap-anywhere">{id}</span>
              )
            }
            actions={
              <>
                {!run?.job && (
                  <ButtonLink
                    href={run ? workflowHref(run.workflow) : '/ambient'}
                    variant="ghost"
                    icon={ArrowLeft}
                  >
                    {t('workflows.board')}
                  </ButtonLink>
                )}
                {run && <RetryFailed run={run} />}
                {run && !run.job?.continues && <RunAgain run={run} />}
                {run && !(run.job && finalReviewIn(run)) && <RunControls run={run} />}
              </>
            }
          >
            <ViewBoundary view={view} label={t('workflows.this-run')}>
              {(run) => <RunBody run={run} />}
            </ViewBoundary>
          </Page>
        </div>
        {run?.landing && <DecisionBar run={run} landing={run.landing} />}
      </div>
    </RuleProject>
  );
}

function RunBody({ run }: { run: RunView }) {
  const questions = run.interactions.filter(({ endsInLanding }) => !endsInLanding);
  const open = questions.filter((each) => each.open);
  const needs = (
    <>
      <DiagnosticsList diagnostics={run.diagnostics} />
      {run.needsWorker && <GetAWorker switches={run.switches ?? []} />}
      {open.length > 0 && <Inbox interactions={run.job ? open : questions} />}
    </>
  );
  if (run.job)
    return (
      <>
        {needs}
        <JobScreen run={run} job={run.job}>
          <Summary run={run} />
          <RunTimeline run={run} />
          <RunMemory run={run} />
        </JobScreen>
      </>
    );
  // The card of an earlier review has the evidence and the diff already.
  const hasWork = !!run.landing && !open.some(({ kind }) => kind === 'review');
  const work = hasWork ? (
    <div className="grid grid-cols-1 gap-4">
      <Work run={run} />
    </div>
  ) : (
    <BranchNotices run={run} />
  );
  const workLeads = !!finalReviewIn(run);
  return (
    <>
      {workLeads && work}
      <Summary run={run} />
      {needs}
      <RunConversation run={run} />
      {!workLeads && work}
      <RunTimeline run={run} />
      <RunMemory run={run} />
    </>
  );
}

/** A worker that reports no cost has not worked for free, and no budget can stop it. */
function costLine({ usage, uncounted }: RunView) {
  if (usage?.costUsd) return formatCost(usage.costUsd);
  return uncounted && t('reply.no-cost', { hasBudget: uncounted.hasBudget });
}

function JobFacts({ run, job }: { run: RunView; job: JobView }) {
  const facts = [job.worker?.label, job.agent, job.model, costLine(run)];
  return (
    <span className="mt-1 flex flex-wrap items-center gap-x-3 gap-y-1 text-xs">
      <JobStateBadge state={job.state} />
      {facts.map((fact, index) => fact && <span key={index}>{fact}</span>)}
      <RelativeTime time={run.startedAt} />
    </span>
  );
}

function Summary({ run }: { run: RunView }) {
  const reason = reasonLine(run);
  const facts = {
    [t('workflows.status')]: <StatusBadge status={shownStatus(run)} />,
    [t('workflows.steps')]: progressLine(run),
    [t('workflows.started')]: <RelativeTime time={run.startedAt} />,
    [t('workflows.duration')]: <Elapsed {...run} live={isLive(run.status)} />,
    [t('workflows.started-by')]: run.by ? authorName(run.by) : t('workflows.another-program'),
    ...(run.title !== run.workflow && { [t('workflows.run-workflow-label')]: run.workflow }),
    ...(costLine(run) && { [t('workflows.cost')]: costLine(run) }),
    ...(run.payer && { [t('workflows.billed-to')]: t('workflows.payer', { payer: run.payer }) }),
  };
  return (
    <Card
      role="group"
      aria-label={t('workflows.summary')}
      className="grid grid-cols-1 gap-3 p-4 text-sm"
    >
      <dl className="flex flex-wrap gap-x-10 gap-y-3">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt className="mb-1 text-xs text-muted">{name}</dt>
            <dd className="tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
      {reason && <p className="wrap-anywhere text-muted">{reason}</p>}
      {run.given && <GivenList given={run.given} />}
      <RunSessions run={run} />
      {run.form === 'chain' && <Diagram form="chain" steps={run.steps} total={run.total} />}
    </Card>
  );
}
