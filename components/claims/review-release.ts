import { reviewWrite } from '@/components/write/review-write';
import { t } from '@/lib/client/words';

export function reviewRelease(id: string) {
  return reviewWrite({
    title: t('claims.release-the-claim', { id }),
    request: { action: { type: 'claim.release', id } },
    confirmLabel: t('claims.release'),
    warning: t('claims.release-warning'),
  });
}
