import { ArrowLeft } from 'lucide-react';
import { formatCost } from '@/components/ui/figures';
import { AppLink } from '@/components/ui/app-link';
import { buttonClass } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { Page } from '@/components/ui/page';
import { RelativeTime } from '@/components/ui/relative-time';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useOffset } from '@/lib/client/use-offset';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { RunView } from '@/lib/contract/views/workflows';
import { Diagram } from './diagram';
import { Elapsed } from './elapsed';
import { GivenList } from './given-list';
import { Inbox } from './inbox';
import { Intervene } from './intervene';
import { workflowHref } from './links';
import { RetryFailed } from './retry-failed';
import { RunAgain } from './run-again';
import { RunBranch } from './run-branch';
import { RunControls } from './run-controls';
import { RunMemory } from './run-memory';
import { RunSessions } from './run-sessions';
import { RunTimeline } from './run-timeline';
import { isLive, progressLine, reasonLine, shownStatus, StatusBadge } from './status';
import { StepsAtWork } from './steps-at-work';
import { GetAWorker } from './without-worker';

export default function RunPage({ id }: { id: string }) {
  const [offset, setOffset] = useOffset();
  const [stepOffset, setStepOffset] = useOffset('stepOffset');
  const [step] = useQueryParam('step');
  const view = useView(
    'runs/{id}',
    { id, offset, stepOffset, step: /^\d{1,9}$/.test(step ?? '') ? Number(step) : undefined },
    { keepPrevious: true },
  );
  return (
    <Page
      title={view.data?.title ?? t('workflows.run-title')}
      description={<span className="font-mono text-xs wrap-anywhere">{id}</span>}
      actions={
        <>
          <AppLink
            href={view.data ? workflowHref(view.data.workflow) : '/ambient'}
            className={buttonClass({ variant: 'ghost' })}
          >
            <ArrowLeft aria-hidden className="size-3.5" /> {t('workflows.board')}
          </AppLink>
          {view.data && <RetryFailed run={view.data} />}
          {view.data && <RunAgain run={view.data} />}
          {view.data && <RunControls run={view.data} />}
        </>
      }
    >
      <ViewBoundary view={view} label={t('workflows.this-run')}>
        {(run) => (
          <>
            <Summary run={run} />
            <DiagnosticsList diagnostics={run.diagnostics} />
            {run.needsWorker && <GetAWorker switches={run.switches ?? []} />}
            {run.interactions.some(({ open }) => open) && <Inbox interactions={run.interactions} />}
            <StepsAtWork run={run.id} />
            <RunBranch run={run} />
            <RunTimeline run={run} onOffset={setStepOffset} />
            <Intervene run={run} />
            <RunMemory run={run} step={step} onOffset={setOffset} />
          </>
        )}
      </ViewBoundary>
    </Page>
  );
}

function Summary({ run }: { run: RunView }) {
  const reason = reasonLine(run);
  const facts = {
    [t('workflows.status')]: <StatusBadge status={shownStatus(run)} />,
    [t('workflows.steps')]: progressLine(run),
    [t('workflows.started')]: <RelativeTime time={run.startedAt} />,
    [t('workflows.duration')]: <Elapsed {...run} live={isLive(run.status)} />,
    [t('workflows.started-by')]: run.by ?? t('workflows.another-program'),
    ...(run.title !== run.workflow && { [t('workflows.run-workflow-label')]: run.workflow }),
    ...(run.usage && { [t('workflows.cost')]: formatCost(run.usage.costUsd) }),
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
