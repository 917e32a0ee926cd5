import { ArrowRight } from 'lucide-react';
import { Evidence } from './job-page/evidence';
import { VerdictBrief } from './job-page/verdict-brief';
import { AppLink } from '@/components/ui/app-link';
import { buttonClass } from '@/components/ui/button';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { InteractionView } from '@/lib/contract/views/workflows';
import { runHref } from './links';
import { DiffUnderReview } from './run-diff';
import { WorkerReport } from './worker-report';

/** The last review of work on a branch is decided on the run's page, beside all its evidence. */
export default function Review({ interaction }: { interaction: InteractionView }) {
  const { run: id, deliverable, endsInLanding } = interaction;
  const run = useView('runs/{id}', { id, limit: 1 }).data;
  if (endsInLanding)
    return (
      <div className="flex flex-wrap items-center justify-between gap-3">
        <div>{run && <VerdictBrief run={run} />}</div>
        <AppLink href={runHref(id)} className={buttonClass({ variant: 'primary' })}>
          {t('job-page.open-review')} <ArrowRight aria-hidden className="size-3.5" />
        </AppLink>
      </div>
    );
  return (
    <>
      {run && <Evidence run={run} />}
      <WorkerReport deliverable={deliverable} />
      <DiffUnderReview review={interaction} />
    </>
  );
}
