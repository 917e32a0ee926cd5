'use client';

import { CircleAlert } from 'lucide-react';
import { useEffect } from 'react';
import { EmptyState } from '@/components/ui/empty-state';
import { withTabLink } from '@/lib/client/tab-link';
import { t } from '@/lib/client/words';
import { LOGIN_CHECK_PATH } from '@/lib/contract/connection';

const RETRY_MS = 30_000;

/** Nobody sits at a wall, so it reloads by itself, but never into the browser's error page. */
export default function WallError({ error }: { error: Error }) {
  useEffect(() => {
    const timer = setInterval(async () => {
      const reply = await fetch(withTabLink(LOGIN_CHECK_PATH), { cache: 'no-store' }).catch(
        () => null,
      );
      if (reply?.ok) window.location.reload();
    }, RETRY_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <main data-wall>
      <EmptyState icon={CircleAlert} title={t('page.wall-crashed')} className="h-dvh">
        <p role="alert">{error.message}</p>
      </EmptyState>
    </main>
  );
}
