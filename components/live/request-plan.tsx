import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Textarea } from '@/components/ui/input';
import { Markdown } from '@/components/ui/markdown';
import { useAction } from '@/components/write/use-action';
import { t } from '@/lib/client/words';
import type { LiveRequest } from '@/lib/contract/views/live';

export function RequestPlan({ id, plan, decisions }: LiveRequest) {
  const { send, disabled } = useAction();
  const [note, setNote] = useState('');
  const hasNote = note.trim() !== '';
  return (
    <>
      <div
        role="group"
        aria-label={t('live.plan-label')}
        className="rounded-md border bg-canvas p-3"
      >
        {/* The empty line keeps a plan that starts with a rule from being taken for front matter. */}
        <Markdown className="text-sm">{`\n${plan}`}</Markdown>
      </div>
      {decisions.includes('deny') && (
        <>
          <Textarea
            rows={2}
            aria-label={t('live.plan-note')}
            placeholder={t('live.plan-note')}
            value={note}
            onChange={setNote}
          />
          <div className="flex flex-wrap gap-2">
            {decisions.includes('allow') && (
              <Button
                variant={hasNote ? 'secondary' : 'primary'}
                // An approval carries no words, so they would be lost.
                disabled={disabled || hasNote}
                onClick={() => send({ type: 'permission.answer', id, decision: 'allow' })}
              >
                {t('live.approve-plan')}
              </Button>
            )}
            <Button
              variant={hasNote ? 'primary' : 'secondary'}
              disabled={disabled}
              onClick={() => send({ type: 'permission.answer', id, decision: 'deny', note })}
            >
              {t('live.keep-planning')}
            </Button>
          </div>
        </>
      )}
    </>
  );
}
