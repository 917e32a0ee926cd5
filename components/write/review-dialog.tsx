import { useEffect, useState } from 'react';
import { Button } from '@/components/ui/button';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { Dialog } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { t } from '@/lib/client/words';
import { useCanWrite, write } from '@/lib/client/write';
import type { WriteResult } from '@/lib/contract/write';
import { Diffs } from './diff-view';
import { EffectList } from './effect-list';
import { HolderLink } from './holder-link';
import type { Review } from './review-write';
import { announceWrite } from './send-write';

export default function ReviewDialog({ review }: { review: Review }) {
  const {
    title,
    request,
    confirmLabel = t('write.apply'),
    dismissLabel = t('ui.cancel'),
    warning,
    reword,
    finish,
  } = review;
  const canWrite = useCanWrite();
  const [outcome, setOutcome] = useState<WriteResult>();
  const [writing, setWriting] = useState(false);

  useEffect(() => {
    if (outcome) return;
    void write({ ...request, key: undefined, dryRun: true }).then((result) => {
      if (!result.ok || !result.change) return setOutcome(result);
      // It was confirmed before and made, but the answer was lost.
      finish(result);
      void announceWrite(result, reword);
    });
  }, [request, outcome, finish, reword]);

  async function confirm() {
    setWriting(true);
    const result = await write(request);
    setWriting(false);
    if (!result.ok) return setOutcome(result);
    finish(result);
    void announceWrite(result, reword);
  }

  const refusal = outcome?.ok === false ? outcome : undefined;
  const plan = outcome?.ok ? outcome : undefined;
  const close = () => writing || finish(refusal);

  return (
    <Dialog
      title={title}
      description={refusal ? undefined : t('write.confirm-hint')}
      onClose={close}
      footer={
        <>
          <Button disabled={writing} onClick={close}>
            {refusal ? t('write.back') : dismissLabel}
          </Button>
          {(refusal?.code === 'unavailable' || refusal?.code === 'locked') && (
            <Button onClick={() => setOutcome(undefined)}>{t('write.try-again')}</Button>
          )}
          {!refusal && (
            <Button variant="primary" disabled={!plan || writing || !canWrite} onClick={confirm}>
              {writing ? t('write.writing') : confirmLabel}
            </Button>
          )}
        </>
      }
    >
      <div className="grid grid-cols-1 gap-3">
        {!outcome && (
          <p role="status" className="py-6 text-center text-muted">
            {t('write.preview-loading')}
          </p>
        )}
        {refusal && (
          <Notice
            tone="danger"
            action={refusal.holder && <HolderLink holder={refusal.holder} onClick={close} />}
          >
            {refusal.message}
          </Notice>
        )}
        <EffectList effects={plan?.effects ?? []} />
        <Diffs diffs={plan?.diffs} />
        {plan && warning && <Notice tone="warn">{warning}</Notice>}
        {plan && !warning && !plan.diffs?.length && <p>{reword?.(plan.summary) ?? plan.summary}</p>}
        <DiagnosticsList diagnostics={outcome?.diagnostics ?? []} />
      </div>
    </Dialog>
  );
}
