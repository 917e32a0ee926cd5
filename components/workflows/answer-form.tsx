import { useId, useRef, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Textarea } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { announceWrite } from '@/components/write/send-write';
import { write } from '@/lib/client/write';
import { permissionLabels } from '@/lib/contract/permission-labels';
import type { InteractionView } from '@/lib/contract/views/workflows';
import type { Action, WriteRequest } from '@/lib/contract/write';
import { answerTo, filledIn, useAnswerDraft, type AnswerDraft } from './answer-draft';
import { FeedbackList } from './feedback-list';
import { QuestionField } from './question-field';
import { useDecision } from '@/components/write/use-decision';

type Decision = InteractionView['decisions'][number]['decision'];

const variants = { approve: 'primary', modify: 'secondary', reject: 'danger' } as const;

const TOO_LATE =
  'Your answer came too late and changed nothing: the question was answered, expired or asked again in the meantime. What you wrote is kept.';

const NO_ANSWER = 'Give an answer or write a note first, so that the run knows how to go on.';
const NO_NOTE = 'Write a note first, so that the run knows how to go on.';

function labelOf(decision: Decision, { kind, tool }: InteractionView): string {
  if (tool) return permissionLabels[decision];
  if (decision === 'reject') return 'Reject';
  if (decision === 'modify' && kind === 'clarification') return 'Send note only';
  if (decision === 'modify') return kind === 'review' ? 'Request changes' : 'Modify';
  return kind === 'clarification' ? 'Send answer' : 'Approve';
}

async function deliver(request: WriteRequest) {
  const reply = await write(request);
  const result =
    !reply.ok && reply.code === 'stale_token' ? { ...reply, message: TOO_LATE } : reply;
  // The toast outlives the form, which goes when its question closes.
  void announceWrite(result);
  return result;
}

export function AnswerForm({ interaction }: { interaction: InteractionView }) {
  const { id, token, kind, status, questions, decisions } = interaction;
  const [draft, store, discard] = useAnswerDraft(interaction);
  const [refusal, setRefusal] = useState<string>();
  const { send, disabled } = useDecision(deliver);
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

  async function answer(decision: Decision) {
    if (decision === 'approve' && !form.current?.reportValidity()) return;
    const filled = filledIn(draft, interaction);
    if (kind === 'clarification' && decision !== 'reject' && !filled.note) {
      if (decision === 'modify' || questions.length === 0) return setRefusal(NO_NOTE);
      if (!filled.answers) return setRefusal(NO_ANSWER);
    }
    if (await submit({ type: 'interaction.answer', id, token, decision, ...filled })) discard();
  }

  return (
    <form ref={form} className="grid grid-cols-1 gap-3" onSubmit={(e) => e.preventDefault()}>
      {draft.token !== token && (
        <Notice tone="warn">
          This was asked again since you began your answer. Check that it still fits.
        </Notice>
      )}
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
        aria-label="Note"
        placeholder="Add a note for the agent and the record"
        rows={1}
        maxLength={10_000}
        className="field-sizing-content max-h-48"
        value={draft.note}
        onChange={(event) => edit({ note: event.target.value })}
      />
      {refusal && <Notice tone="danger">{refusal}</Notice>}
      <div className="flex flex-wrap items-end justify-end gap-2">
        <ul className="mr-auto min-w-0 flex-1 basis-64 text-xs text-muted max-sm:basis-full">
          {decisions.map(({ decision, effect }) => (
            <li key={decision} id={effectId + decision}>
              <span className="font-medium text-ink">{labelOf(decision, interaction)}:</span>{' '}
              {effect}
            </li>
          ))}
        </ul>
        {(status === 'PENDING' || status === 'ESCALATED') && (
          <Button
            variant="ghost"
            className="max-sm:order-last"
            title="Say that you have seen it, and answer later"
            disabled={disabled}
            onClick={() => submit({ type: 'interaction.acknowledge', id, token })}
          >
            Acknowledge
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
