import { useId, useRef, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Textarea } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { announceWrite } from '@/components/write/send-write';
import { useDecision } from '@/components/write/use-decision';
import { t } from '@/lib/client/words';
import { write } from '@/lib/client/write';
import type { InteractionView } from '@/lib/contract/views/workflows';
import type { Action, WriteRequest } from '@/lib/contract/write';
import { AcknowledgeButton } from './acknowledge-button';
import { answering, answerTo, filledIn, useAnswerDraft, type AnswerDraft } from './answer-draft';
import { FeedbackList } from './feedback-list';
import { QuestionField } from './question-field';

const PERMISSION_LABELS = {
  approve: t('runner.allow-once'),
  modify: t('runner.allow-for-run'),
  reject: t('runner.deny'),
};

const ALWAYS = t('job-page.allow-always');

type Decision = InteractionView['decisions'][number]['decision'];

const variants = { approve: 'primary', modify: 'secondary', reject: 'danger' } as const;

const TOO_LATE = t('workflows.answer-too-late');

const NO_ANSWER = t('workflows.answer-or-note-required');
const NO_NOTE = t('workflows.note-required');

function labelOf(decision: Decision, { kind, tool }: InteractionView): string {
  if (tool) return PERMISSION_LABELS[decision];
  if (decision === 'reject') return t('workflows.reject');
  if (decision === 'modify' && kind === 'clarification') return t('workflows.send-note-only');
  if (decision === 'modify')
    return kind === 'review' ? t('workflows.request-changes') : t('workflows.modify');
  return kind === 'clarification' ? t('workflows.send-answer') : t('workflows.approve');
}

export async function deliverAnswer(request: WriteRequest) {
  const reply = await write(request);
  const result =
    !reply.ok && reply.code === 'stale_token' ? { ...reply, message: TOO_LATE } : reply;
  // The toast outlives the form, which goes when its question closes.
  void announceWrite(result);
  return result;
}

export function AnswerForm({ interaction }: { interaction: InteractionView }) {
  const { token, kind, questions, decisions, canAllowAlways } = interaction;
  const [draft, store, discard] = useAnswerDraft(interaction);
  const [refusal, setRefusal] = useState<string>();
  const { send, disabled } = useDecision(deliverAnswer);
  const form = useRef<HTMLFormElement>(null);
  const effectId = useId();

  function edit(change: Partial<AnswerDraft>) {
    setRefusal(undefined);
    store(change);
  }

  async function submit(action: Action) {
    const result = await send(action);
    setRefusal(result.ok ? undefined : result.message);
    return result.ok;
  }

  async function answer(decision: Decision, always?: true) {
    if (decision === 'approve' && !form.current?.reportValidity()) return;
    const filled = filledIn(draft, interaction);
    if (kind === 'clarification' && decision !== 'reject' && !filled.note) {
      if (decision === 'modify' || questions.length === 0) return setRefusal(NO_NOTE);
      if (!filled.answers) return setRefusal(NO_ANSWER);
    }
    if (await submit({ ...answering(interaction), decision, always, ...filled })) discard();
  }

  const explained = (name: string, decision: string, effect: string) => (
    <li key={name} id={effectId + name}>
      <span className="font-medium text-ink">{t('workflows.decision-label', { decision })}</span>{' '}
      {effect}
    </li>
  );

  return (
    <form ref={form} className="grid grid-cols-1 gap-3" onSubmit={(e) => e.preventDefault()}>
      {draft.token !== token && <Notice tone="warn">{t('workflows.question-asked-again')}</Notice>}
      {questions.map((question) => (
        <QuestionField
          key={question.id}
          question={question}
          alone={questions.length === 1}
          value={answerTo(draft, question.id)}
          onChange={(value) => edit({ answers: { ...draft.answers, [question.id]: value } })}
        />
      ))}
      {kind === 'review' && (
        <FeedbackList feedback={draft.feedback} onChange={(feedback) => edit({ feedback })} />
      )}
      <Textarea
        aria-label={t('workflows.note')}
        placeholder={t('workflows.note-field')}
        rows={1}
        maxLength={10_000}
        className="field-sizing-content max-h-48"
        value={draft.note}
        onChange={(note) => edit({ note })}
      />
      {refusal && <Notice tone="danger">{refusal}</Notice>}
      <div className="flex flex-wrap items-end justify-end gap-2">
        <ul className="mr-auto min-w-0 flex-1 basis-64 text-xs text-muted max-sm:basis-full">
          {decisions.map(({ decision, effect }) =>
            explained(decision, labelOf(decision, interaction), effect),
          )}
          {canAllowAlways && explained('always', ALWAYS, t('job-page.allow-always-effect'))}
        </ul>
        <AcknowledgeButton
          question={interaction}
          className="max-sm:order-last"
          disabled={disabled}
          send={submit}
        />
        {canAllowAlways && (
          <Button
            aria-describedby={effectId + 'always'}
            disabled={disabled}
            onClick={() => answer('approve', true)}
          >
            {ALWAYS}
          </Button>
        )}
        {decisions.map(({ decision }) => (
          <Button
            key={decision}
            variant={variants[decision]}
            aria-describedby={effectId + decision}
            disabled={disabled}
            onClick={() => answer(decision)}
          >
            {labelOf(decision, interaction)}
          </Button>
        ))}
      </div>
    </form>
  );
}
