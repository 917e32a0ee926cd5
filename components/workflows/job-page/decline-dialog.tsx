import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Textarea } from '@/components/ui/input';
import { useDecision } from '@/components/write/use-decision';
import { t } from '@/lib/client/words';
import type { InteractionView } from '@/lib/contract/views/workflows';
import { answering, filledIn, useAnswerDraft } from '../answer-draft';
import { deliverAnswer } from '../answer-form';
import { FeedbackList } from '../feedback-list';

interface Props {
  review: InteractionView;
  decision: 'modify' | 'reject';
  onClose(): void;
}

/** Asks for changes, with the comments left on the diff's lines, or rejects the work. */
export function DeclineDialog({ review, decision, onClose }: Props) {
  const [draft, edit, discard] = useAnswerDraft(review);
  const { send, disabled } = useDecision(deliverAnswer);
  const { note, feedback } = filledIn(draft, review);
  const asksChanges = decision === 'modify';
  const label = asksChanges ? t('workflows.request-changes') : t('workflows.reject');

  async function submit() {
    if (!(await send({ ...answering(review), decision, note, feedback })).ok) return;
    discard();
    onClose();
  }

  return (
    <Dialog
      title={label}
      description={asksChanges ? t('workflows.outcome-feedback') : t('job-page.reject-effect')}
      onClose={onClose}
      footer={
        <Button
          variant={asksChanges ? 'primary' : 'danger'}
          disabled={disabled || (asksChanges && !note && !feedback)}
          onClick={submit}
        >
          {asksChanges ? t('job-page.send-to-worker') : label}
        </Button>
      }
    >
      <div className="grid grid-cols-1 gap-3">
        <Textarea
          autoFocus
          aria-label={t('workflows.note')}
          placeholder={asksChanges ? t('workflows.feedback-field') : t('job-page.reject-reason')}
          rows={3}
          maxLength={10_000}
          className="field-sizing-content max-h-64 min-h-20"
          value={draft.note}
          onChange={(note) => edit({ note })}
        />
        {asksChanges && (
          <FeedbackList feedback={draft.feedback} onChange={(next) => edit({ feedback: next })} />
        )}
      </div>
    </Dialog>
  );
}
