import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { InteractionView } from '@/lib/contract/views/workflows';
import { useAnswerDraft, type Comments } from './answer-draft';
import { ChangedFiles } from './changed-files';
import { OpinionList } from './second-opinion/opinion-list';

/** With what other models say of it, above it and on its lines. */
export function RunDiff({ run, comments }: { run: string; comments?: Comments }) {
  const view = useView('changes/{id}', { id: run });
  const { data } = useView('opinions/{id}', { id: run });
  const findings = (data?.opinions ?? []).flatMap(({ by, isStale, findings }) =>
    isStale ? [] : findings.map((finding) => ({ ...finding, by })),
  );
  return (
    <div className="grid grid-cols-1 gap-4 empty:hidden">
      {data && (
        <OpinionList run={run} commit={view.data?.changes?.commit} comments={comments} {...data} />
      )}
      <ViewBoundary view={view} label={t('workflows.the-diff')}>
        {({ changes }) =>
          changes && (
            <ChangedFiles run={run} changes={changes} comments={comments} findings={findings} />
          )
        }
      </ViewBoundary>
    </div>
  );
}

/** Its lines take comments, which go with the answer to the review. */
export function DiffUnderReview({ review }: { review: InteractionView }) {
  const [{ feedback }, edit] = useAnswerDraft(review);
  const comments = { feedback, onChange: (next: typeof feedback) => edit({ feedback: next }) };
  return <RunDiff run={review.run} comments={review.canAnswer ? comments : undefined} />;
}
