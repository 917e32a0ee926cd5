import { Badge } from '@/components/ui/badge';
import { Details } from '@/components/ui/details';
import { Markdown } from '@/components/ui/markdown';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { InteractionView } from '@/lib/contract/views/workflows';
import { useAnswerDraft } from './answer-draft';
import { ChangedFiles } from './changed-files';
import { Payload } from './payload';
import { readResult } from './read-result';

function toneOf(outcome: string, count: string) {
  if (count === '0' || outcome === 'skipped') return 'neutral';
  return outcome === 'failed' ? 'danger' : 'ok';
}

export default function Review({ interaction }: { interaction: InteractionView }) {
  const { run, deliverable, canAnswer } = interaction;
  const { summary, testCounts, facts } = readResult(deliverable);
  const view = useView('changes/{id}', { id: run });
  const [{ feedback }, edit] = useAnswerDraft(interaction);
  const comments = { feedback, onChange: (next: typeof feedback) => edit({ feedback: next }) };
  return (
    <>
      {summary && <Markdown className="max-h-96 overflow-y-auto">{summary}</Markdown>}
      {testCounts.length > 0 && (
        <p
          role="group"
          aria-label={t('workflows.tests-label')}
          className="flex flex-wrap items-center gap-2 text-xs"
        >
          <span className="text-muted">{t('workflows.reported-tests')}</span>
          {testCounts.map(([outcome, count]) => (
            <Badge key={outcome} tone={toneOf(outcome, count)}>
              {t('workflows.test-count', { count, outcome })}
            </Badge>
          ))}
        </p>
      )}
      {facts.length > 0 && (
        <dl className="grid max-h-64 grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-4 gap-y-1 overflow-y-auto text-xs wrap-anywhere">
          {facts.map(([name, value]) => (
            <div key={name} className="contents">
              <dt className="text-muted">{name}</dt>
              <dd className="whitespace-pre-wrap">{value}</dd>
            </div>
          ))}
        </dl>
      )}
      <ViewBoundary view={view} label={t('workflows.the-diff')}>
        {({ changes }) =>
          changes && <ChangedFiles changes={changes} comments={canAnswer ? comments : undefined} />
        }
      </ViewBoundary>
      <Details>
        <Payload label={t('workflows.result-under-review')} value={deliverable} />
      </Details>
    </>
  );
}
