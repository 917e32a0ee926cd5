import { GitMerge } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Dialog } from '@/components/ui/dialog';
import { TextareaField } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { useDraft } from '@/lib/client/drafts';
import { t } from '@/lib/client/words';
import type { RunLanding } from '@/lib/contract/views/jobs';
import type { InteractionView, RunView } from '@/lib/contract/views/workflows';
import { answering } from '../answer-draft';
import { VerdictBrief } from './findings';
import { useChore } from './use-chore';

interface Props {
  run: RunView;
  landing: RunLanding;
  review?: InteractionView;
  onClose(): void;
}

export function LandDialog({ run, landing, review, onClose }: Props) {
  // What lands is what was on screen when this opened.
  const [commit] = useState(run.commit ?? '');
  const [edited, setMessage] = useDraft<string>(`landing:${run.id}`);
  const [force, setForce] = useState(false);
  const { send, disabled } = useChore();
  const { target, checked, obstacle } = landing;
  const message = edited ?? landing.message;
  const hasMoved = commit !== run.commit;
  const needsForce = checked === 'failed' || checked === 'stale';
  const mayForce = needsForce || obstacle?.kind === 'check';

  async function land() {
    const result = await send({
      type: 'run.land',
      run: run.id,
      commit,
      message,
      force: mayForce && force,
    });
    if (result.ok || result.code === 'conflict') onClose();
  }

  async function approveOnly(asked: InteractionView) {
    if ((await send({ ...answering(asked), decision: 'approve' })).ok) onClose();
  }

  return (
    <Dialog
      title={t('job-page.land-title', { target: target ?? '' })}
      description={t('job-page.land-effect', { hasTodo: !!run.job?.todo })}
      onClose={onClose}
      footer={
        <>
          {review && (
            <Button
              variant="ghost"
              className="mr-auto"
              title={t('job-page.approve-only-hint')}
              disabled={disabled || hasMoved}
              onClick={() => approveOnly(review)}
            >
              {t('job-page.approve-only')}
            </Button>
          )}
          <Button
            variant="primary"
            icon={GitMerge}
            disabled={disabled || hasMoved || !message.trim() || (needsForce && !force)}
            onClick={land}
          >
            {t('job-page.land')}
          </Button>
        </>
      }
    >
      <div className="grid grid-cols-1 gap-3 text-sm">
        <VerdictBrief run={run} />
        {hasMoved && <Notice tone="warn">{t('job-page.moved-meanwhile')}</Notice>}
        <TextareaField
          label={t('job-page.commit-message')}
          rows={4}
          maxLength={10_000}
          className="field-sizing-content max-h-64 min-h-24 font-mono"
          value={message}
          onChange={setMessage}
        />
        {mayForce && (
          <Checkbox checked={force} onChange={setForce}>
            {t('job-page.land-anyway', { checked })}
          </Checkbox>
        )}
      </div>
    </Dialog>
  );
}
