import { t } from '@/lib/client/words';
import type { WaitView } from '@/lib/contract/views/waits';

export function waitSentence({ claim, holder: { id, standing }, cause, holds }: WaitView): string {
  if (standing === 'ended')
    return t('claims.blocked-by-leftover-lock', {
      claim,
      id,
      holds,
    });
  if (standing === 'stale') {
    return holds
      ? t('claims.blocked-by-stale-lock', { claim, id, holds })
      : t('claims.blocked-by-stale', { claim, id });
  }
  return {
    lock: t('claims.blocked-by-lock', { claim, id, holds }),
    overlap: t('claims.blocked-by-overlap', { claim, id, holds }),
    signal: t('claims.blocked-by-signal', { claim, id }),
    said: t('claims.blocked-by-live-state', { claim, id }),
  }[cause];
}
