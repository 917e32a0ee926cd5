import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { InteractionView } from '@/lib/contract/views/workflows';
import { useAnswerDraft } from './answer-draft';
import { ChangedFiles, type Comments } from './changed-files';

export function RunDiff({ run, comments }: { run: string; comments?: Comments }) {
  return (
    <ViewBoundary view={useView('changes/{id}', { id: run })} label={t('workflows.the-diff')}>
      {({ changes }) => changes && <ChangedFiles run={run} changes={changes} comments={comments} />}
    </ViewBoundary>
  );
}

/** Its lines take comments, which go with the answer to the review. */
export function DiffUnderReview({ review }: { review: InteractionView }) {
  const [{ feedback }, edit] = useAnswerDraft(review);
  const comments = { feedback, onChange: (next: typeof feedback) => edit({ feedback: next }) };
  return <RunDiff run={review.run} comments={review.canAnswer ? comments : undefined} />;
}
