import clsx from 'clsx';
import { GitMerge, GitPullRequest, Reply, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button, type ButtonProps } from '@/components/ui/button';
import { reviewWrite } from '@/components/write/review-write';
import { useHoldOnShift } from '@/components/write/use-decision';
import { t } from '@/lib/client/words';
import type { RunLanding } from '@/lib/contract/views/jobs';
import type { InteractionView, RunView } from '@/lib/contract/views/workflows';
import type { Action } from '@/lib/contract/write';
import { AcknowledgeButton } from '../acknowledge-button';
import { answering, filledIn, useAnswerDraft } from '../answer-draft';
import { focusReply } from '../conversation/reply-box';
import { finalReviewIn } from '../final-review';
import { isLive } from '../status';
import { DeclineDialog } from './decline-dialog';
import { LandDialog } from './land-dialog';
import { LandingStatus } from './landing-status';
import { useChore } from './use-chore';

/** The action that has the worker settle what kept the work from landing, if it can. */
function sendingBack(
  { id: run, job, landed }: RunView,
  { obstacle }: RunLanding,
  review?: InteractionView,
): Action | undefined {
  if (landed || !obstacle || !['conflict', 'markers', 'check'].includes(obstacle.kind))
    return undefined;
  const note = t('job-page.resolve-note', { kind: obstacle.kind });
  if (job) return job.canWrite ? { type: 'run.intervene', run, note } : undefined;
  return review && { ...answering(review), decision: 'modify', note };
}

interface Props {
  run: RunView;
  landing: RunLanding;
  /** A card has no reply box. */
  inCard?: boolean;
}

/** Stays at the foot of the screen, however long the diff is. */
export function DecisionBar({ run, landing, inCard }: Props) {
  const [dialog, setDialog] = useState<'land' | 'modify' | 'reject'>();
  const { send, disabled } = useChore();
  const { id, commit } = run;
  const { canLand, canRevert, target, busy, pushed, checked } = landing;
  const open = finalReviewIn(run);
  const review = open?.canAnswer && !busy ? open : undefined;
  const sendBack = sendingBack(run, landing, review);
  const mayLand = canLand && !!target;
  useHoldOnShift([[commit, canLand, canRevert, !!sendBack].join()]);
  if (!open && !busy && isLive(run.status)) return null;

  const close = () => setDialog(undefined);
  const revert = () =>
    reviewWrite({
      title: t('job-page.revert-title'),
      warning: t('job-page.revert-effect', {
        target: run.landed?.branch,
        hasTodo: !!run.job?.todo,
      }),
      confirmLabel: t('job-page.revert'),
      request: { action: { type: 'run.revert', run: id } },
    });

  return (
    <section
      aria-label={t('job-page.decision')}
      className={clsx(
        'sticky bottom-0 z-10 flex flex-wrap items-center gap-x-4 gap-y-2 border-t bg-surface px-4 py-2.5',
        inCard ? '-mx-4 -mb-4' : 'md:px-6',
      )}
    >
      <LandingStatus run={run} landing={landing} review={open} />
      <div className="flex flex-wrap justify-end gap-2 empty:hidden max-sm:w-full max-sm:*:grow">
        {review && <AcknowledgeButton question={review} disabled={disabled} send={send} />}
        {review && (
          <Button variant="danger" disabled={disabled} onClick={() => setDialog('reject')}>
            {t('workflows.reject')}
          </Button>
        )}
        {review?.decisions.some(({ decision }) => decision === 'modify') && (
          <RequestChanges
            review={review}
            disabled={disabled}
            onClick={() => (run.job?.canWrite && !inCard ? focusReply() : setDialog('modify'))}
          />
        )}
        {landing.canPush && commit && pushed?.commit !== commit && (
          <Button
            icon={GitPullRequest}
            className="max-sm:px-2 max-sm:[&_svg]:hidden"
            disabled={disabled}
            onClick={() => send({ type: 'run.push', run: id, commit })}
          >
            {t('job-page.push')}
          </Button>
        )}
        {mayLand && (
          <Button
            variant={
              sendBack || checked === 'failed' || checked === 'stale' ? 'secondary' : 'primary'
            }
            icon={GitMerge}
            disabled={disabled}
            onClick={() => setDialog('land')}
          >
            {t('job-page.approve-and-land')}
          </Button>
        )}
        {review && !mayLand && (
          <Button
            variant="primary"
            disabled={disabled}
            onClick={() => send({ ...answering(review), decision: 'approve' })}
          >
            {t('workflows.approve')}
          </Button>
        )}
        {sendBack && (
          <Button variant="primary" icon={Reply} disabled={disabled} onClick={() => send(sendBack)}>
            {t('job-page.send-back')}
          </Button>
        )}
        {canRevert && (
          <Button icon={Undo2} disabled={disabled} onClick={revert}>
            {t('job-page.revert')}
          </Button>
        )}
      </div>
      {dialog === 'land' && (
        <LandDialog run={run} landing={landing} review={review} onClose={close} />
      )}
      {dialog && dialog !== 'land' && review && (
        <DeclineDialog review={review} decision={dialog} onClose={close} />
      )}
    </section>
  );
}

/** It counts the comments on the diff. On a job it leads to the reply box, which sends them. */
function RequestChanges({ review, ...button }: ButtonProps & { review: InteractionView }) {
  const [draft] = useAnswerDraft(review);
  const { feedback } = filledIn(draft, review);
  return (
    <Button {...button}>
      {t('workflows.request-changes')}
      {feedback && <Badge tone="accent">{feedback.length}</Badge>}
    </Button>
  );
}
