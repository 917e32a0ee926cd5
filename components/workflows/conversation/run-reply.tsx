import { useState } from 'react';
import { Checkbox } from '@/components/ui/checkbox';
import { t } from '@/lib/client/words';
import type { RunView, StepView } from '@/lib/contract/views/workflows';
import type { Action } from '@/lib/contract/write';
import { answering, filledIn, useAnswerDraft } from '../answer-draft';
import { FeedbackList } from '../feedback-list';
import { finalReviewIn } from '../final-review';
import { isLive } from '../status';
import { StepSelect } from '../step-select';
import { ReplyBox } from './reply-box';
import { useReply } from './use-reply';

function effectOf(run: RunView, isFollowUp: boolean): string {
  const { job, landed, branch } = run;
  if (!job || !isFollowUp)
    return job?.worker?.can.converse === false
      ? t('reply.effect-restart', { worker: job.worker.label })
      : t('reply.effect-guidance');
  if (job.isQuestion) return t('reply.effect-question');
  if (job.continues) return t('reply.effect-continued');
  if (landed) return t('reply.effect-landed', { target: landed.branch });
  return t('reply.effect-follow-up', { hasBranch: !!branch });
}

/** Guidance to a run at work, or the follow-up of a job. Comments on the diff go with it. */
export function RunReply({ run }: { run: RunView }) {
  const [target, setTarget] = useState('');
  const [stopsTool, setStopsTool] = useState(false);
  const open = run.job && finalReviewIn(run);
  const review = open?.canAnswer ? open : undefined;
  const [answer, editAnswer, discardAnswer] = useAnswerDraft(
    review ?? { run: run.id, step: 0, kind: 'review', token: 0 },
  );
  const feedback = review && filledIn(answer, review).feedback;
  const reply = useReply(run.id, () => {
    setStopsTool(false);
    if (run.job) discardAnswer();
  });
  const isFollowUp = !!run.job && (run.job.state === 'review' || !isLive(run.status));
  const isAtWork = run.steps.some(
    ({ index, status }) => status === 'running' && (!target || String(index) === target),
  );

  // The step that is chosen stays in the list if it ends meanwhile, or the list would show another.
  const isOffered = ({ index, locked, status }: StepView) =>
    !locked && (String(index) === target || (status !== 'succeeded' && status !== 'skipped'));

  function action(note: string): Action {
    if (review && feedback)
      return { ...answering(review), decision: 'modify', note: note || undefined, feedback };
    const step = target ? Number(target) : undefined;
    const interrupt = (stopsTool && isAtWork) || undefined;
    return { type: 'run.intervene', run: run.id, step, note, interrupt };
  }

  return (
    <ReplyBox
      reply={reply}
      label={t('job-page.write')}
      sendLabel={isFollowUp ? t('reply.send-follow-up') : t('job-page.send')}
      effect={effectOf(run, isFollowUp)}
      action={action}
      mayBeEmpty={!!feedback}
      options={
        <>
          {isAtWork && (
            <Checkbox className="text-xs text-muted" checked={stopsTool} onChange={setStopsTool}>
              {t('workflows.interrupt-option')}
            </Checkbox>
          )}
          {!run.job && (
            <StepSelect
              aria-label={t('workflows.step-to-guide')}
              className="w-40"
              value={target}
              onChange={setTarget}
              steps={run.steps.filter(isOffered)}
            />
          )}
        </>
      }
    >
      {review && answer.feedback.length > 0 && (
        <>
          <p className="text-xs font-medium">
            {t('reply.comments', { count: answer.feedback.length })}
          </p>
          <FeedbackList
            feedback={answer.feedback}
            onChange={(next) => editAnswer({ feedback: next })}
          />
        </>
      )}
    </ReplyBox>
  );
}
