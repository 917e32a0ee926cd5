import { useEffect } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { setQueryParams } from '@/lib/client/location';
import { useView } from '@/lib/client/use-view';
import { locale, t } from '@/lib/client/words';
import type { HolderView } from '@/lib/contract/views/waits';
import { reviewRelease } from './review-release';

const forget = () => setQueryParams({ release: null });

function whyNot({ id, standing, locks, expiresAt }: HolderView): string {
  if (standing === 'active') {
    return expiresAt
      ? t('claims.active-until', { id, time: new Date(expiresAt).toLocaleString(locale) })
      : t('claims.active-without-expiry', { id });
  }
  if (standing === 'unknown') {
    return locks.length > 0
      ? t('claims.release-not-a-claim', { id })
      : t('claims.not-found', { id });
  }
  if (standing === 'ended' && locks.length === 0) return t('claims.ended-without-locks', { id });
  return t('claims.release-owner-only', { id });
}

/** Answers `?release=ID`: opens the review, or says why this claim cannot be released. */
export default function AskedHolder({ id }: { id: string }) {
  const holder = useView('waits', { holder: id, limit: 0 }).data?.asked;
  const canRelease = holder?.canRelease;
  useEffect(() => {
    if (!canRelease) return;
    forget();
    void reviewRelease(id);
  }, [id, canRelease]);
  if (!holder || canRelease) return null;
  return (
    <div className="border-b p-3">
      <Notice
        title={holder.story}
        action={
          <Button size="sm" onClick={forget}>
            {t('claims.dismiss')}
          </Button>
        }
      >
        <p>{whyNot(holder)}</p>
        {holder.locks.map((path) => (
          <p key={path} className="text-xs text-muted">
            {t('claims.it-locks', { path })}
          </p>
        ))}
      </Notice>
    </div>
  );
}
