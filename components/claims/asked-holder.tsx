import { useEffect } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { setQueryParams } from '@/lib/client/location';
import { useView } from '@/lib/client/use-view';
import type { HolderView } from '@/lib/contract/views/waits';
import { reviewRelease } from './review-release';

const forget = () => setQueryParams({ release: null });

function whyNot({ id, standing, locks, expiresAt }: HolderView): string {
  if (standing === 'active') {
    return expiresAt
      ? `${id} is still active, until ${new Date(expiresAt).toLocaleString()}. Close it from its own session, or release it here once it is stale.`
      : `${id} is still active, and has no expiry. Close it from its own session.`;
  }
  if (standing === 'unknown') {
    return locks.length > 0
      ? `${id} is not a claim, so it cannot be released here. Its locks end when they expire, or when you delete them from locks/ or from the database.`
      : `There is no claim ${id} that you can see.`;
  }
  if (standing === 'ended' && locks.length === 0) return `${id} has ended, and holds nothing.`;
  return `Only the owner can release ${id}, on the machine that opened it.`;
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
            Dismiss
          </Button>
        }
      >
        <p>{whyNot(holder)}</p>
        {holder.locks.map((path) => (
          <p key={path} className="text-xs text-muted">{`It locks ${path}.`}</p>
        ))}
      </Notice>
    </div>
  );
}
