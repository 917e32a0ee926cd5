import { Badge } from '@/components/ui/badge';
import { Details } from '@/components/ui/details';
import { FactList } from '@/components/ui/fact-list';
import { Markdown } from '@/components/ui/markdown';
import { t } from '@/lib/client/words';
import { Payload } from './payload';
import { readResult } from './read-result';

/** The worker's own account. Cosmos has verified none of it, so none of it is green. */
export function WorkerReport({ deliverable }: { deliverable: unknown }) {
  const { summary, testCounts, facts } = readResult(deliverable);
  return (
    <div className="grid grid-cols-1 gap-3">
      {summary && <Markdown className="max-h-96 overflow-y-auto">{summary}</Markdown>}
      {testCounts.length > 0 && (
        <p
          role="group"
          aria-label={t('workflows.tests-label')}
          className="flex flex-wrap items-center gap-2 text-xs"
        >
          <span className="text-muted">{t('workflows.reported-tests')}</span>
          {testCounts.map(([outcome, count]) => (
            <Badge
              key={outcome}
              tone={outcome === 'failed' && count !== '0' ? 'danger' : 'neutral'}
            >
              {t('workflows.test-count', { count, outcome })}
            </Badge>
          ))}
        </p>
      )}
      {facts.length > 0 && <FactList facts={facts} className="max-h-64 overflow-y-auto text-xs" />}
      <Details>
        <Payload label={t('workflows.result-under-review')} value={deliverable} />
      </Details>
    </div>
  );
}
