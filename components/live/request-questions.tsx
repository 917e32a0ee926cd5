import clsx from 'clsx';
import { Check } from 'lucide-react';
import { useState } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { useAction } from '@/components/write/use-action';
import { t } from '@/lib/client/words';
import { BETWEEN_CHOICES } from '@/lib/contract/question-tool';
import type { LiveRequest, SessionQuestion } from '@/lib/contract/views/live';

interface Draft {
  labels: string[];
  words: string;
}

const EMPTY: Draft = { labels: [], words: '' };

const answerOf = ({ labels, words }: Draft = EMPTY) =>
  [...labels, words.trim()].filter(Boolean).join(BETWEEN_CHOICES);

interface Props extends SessionQuestion {
  draft: Draft;
  /** Absent when it cannot be answered here. */
  onChange?: (draft: Draft) => void;
}

function Question({ question, header, multiSelect, options, draft, onChange }: Props) {
  function press(label: string) {
    if (!multiSelect) return onChange?.({ labels: [label], words: '' });
    const labels = options
      .map((option) => option.label)
      .filter((each) => draft.labels.includes(each) !== (each === label));
    onChange?.({ ...draft, labels });
  }
  return (
    <fieldset className="grid min-w-0 grid-cols-1 gap-1.5">
      <legend className="mb-1.5 text-sm font-medium wrap-anywhere whitespace-pre-wrap">
        {header && <Badge className="mr-2">{header}</Badge>}
        {question}
      </legend>
      {multiSelect && <p className="text-xs text-muted">{t('live.choose-several')}</p>}
      {options.map(({ label, description }) => {
        const isChosen = draft.labels.includes(label);
        return (
          <button
            key={label}
            type="button"
            aria-pressed={isChosen}
            disabled={!onChange}
            onClick={() => press(label)}
            className={clsx(
              'flex min-h-10 items-center gap-2 rounded-md border px-3 py-1.5 text-left text-sm',
              isChosen
                ? 'border-accent bg-accent/10'
                : 'enabled:hover:bg-raised disabled:border-dashed',
            )}
          >
            <span className="min-w-0 flex-1 wrap-anywhere">
              <span className="block font-medium">{label}</span>
              <span className="block text-xs text-muted">{description}</span>
            </span>
            {isChosen && <Check aria-hidden className="size-4 shrink-0 text-accent" />}
          </button>
        );
      })}
      {onChange && (
        <Input
          aria-label={t('live.other-answer')}
          placeholder={t('live.other-answer')}
          value={draft.words}
          onChange={(words) => onChange({ labels: multiSelect ? draft.labels : [], words })}
        />
      )}
    </fieldset>
  );
}

export function RequestQuestions({ id, questions, decisions }: LiveRequest) {
  const { send, disabled } = useAction();
  const [drafts, setDrafts] = useState<Record<number, Draft>>({});
  const canAnswer = decisions.includes('allow');
  const answers = Object.fromEntries(
    questions.map(({ question }, at) => [question, answerOf(drafts[at])]),
  );
  return (
    <Form
      className="grid max-w-2xl grid-cols-1 gap-3"
      onSubmit={() => send({ type: 'permission.answer', id, decision: 'allow', answers })}
    >
      {questions.map((each, at) => (
        <Question
          key={each.question}
          {...each}
          draft={drafts[at] ?? EMPTY}
          onChange={canAnswer ? (draft) => setDrafts({ ...drafts, [at]: draft }) : undefined}
        />
      ))}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {canAnswer && (
          <Button
            type="submit"
            variant="primary"
            disabled={disabled || Object.values(answers).includes('')}
          >
            {t('live.send-answers')}
          </Button>
        )}
        {decisions.includes('deny') && (
          <Button
            disabled={disabled}
            onClick={() => send({ type: 'permission.answer', id, decision: 'deny' })}
          >
            {t('live.decline-question')}
          </Button>
        )}
      </div>
    </Form>
  );
}
