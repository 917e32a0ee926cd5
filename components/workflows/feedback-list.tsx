import { Plus, X } from 'lucide-react';
import { MakeRuleButton } from '@/components/rule-form/make-rule-button';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { t } from '@/lib/client/words';
import type { Comments, Feedback } from './answer-draft';

export const MAX_POINTS = 100;

export function FeedbackList({ feedback, onChange }: Comments) {
  return (
    <div className="grid grid-cols-1 gap-2">
      {feedback.map((point, index) => {
        const change = (part: Partial<Feedback>) =>
          onChange(feedback.with(index, { ...point, ...part }));
        return (
          <div key={index} className="flex flex-wrap gap-x-2 gap-y-1">
            {point.path && (
              <p className="w-full font-mono text-xs wrap-anywhere text-muted">
                {point.path}:{point.line}
                {point.removed && t('workflows.removed')}
              </p>
            )}
            <Select
              aria-label={t('workflows.weight-of-feedback', { index: index + 1 })}
              className="shrink-0"
              value={point.severity}
              options={{ required: t('workflows.required'), suggested: t('workflows.suggested') }}
              onChange={(severity) => change({ severity })}
            />
            <Input
              aria-label={t('workflows.feedback', { index: index + 1 })}
              placeholder={t('workflows.feedback-field')}
              className="min-w-0 flex-1"
              maxLength={10_000}
              value={point.comment}
              onChange={(comment) => change({ comment })}
            />
            <MakeRuleButton
              text={point.comment}
              disabled={!point.comment.trim()}
              size="icon"
              aria-label={t('rules.make-this-a-rule')}
              title={t('rules.make-this-a-rule')}
            />
            <Button
              icon={X}
              aria-label={t('workflows.remove-feedback', { index: index + 1 })}
              onClick={() => onChange(feedback.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      <Button
        size="sm"
        icon={Plus}
        className="justify-self-start"
        disabled={feedback.length >= MAX_POINTS}
        onClick={() => onChange([...feedback, { severity: 'required', comment: '' }])}
      >
        {t('workflows.add-feedback')}
      </Button>
    </div>
  );
}
