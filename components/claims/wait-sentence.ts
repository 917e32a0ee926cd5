import { t } from '@/lib/client/words';
import type { WaitView } from '@/lib/contract/views/waits';

export function waitSentence({ claim, holder: { id, standing }, cause, holds }: WaitView): string {
  if (standing === 'ended')
    return t('claims.waits-which-ended-left', {
      claim,
      id,
      holds,
    });
  if (standing === 'stale') {
    return holds
      ? t('claims.waits-which-stale-holds', { claim, id, holds })
      : t('claims.waits-which-stale', { claim, id });
  }
  return {
    lock: t('claims.waits-which-locked', { claim, id, holds }),
    overlap: t('claims.overlaps-which-came-first', { claim, id, holds }),
    signal: t('claims.signalled-waits', { claim, id }),
    said: t('claims.waits-according-sessions-live', { claim, id }),
  }[cause];
}
