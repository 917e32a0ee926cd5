import { usePathname, useRouter } from 'next/navigation';
import { useEffect } from 'react';
import { briefingHref } from '@/lib/client/hrefs';
import { readQueryParam } from '@/lib/client/location';
import { withPreview } from '@/lib/client/preview';
import { useQueryParam } from '@/lib/client/use-query-param';

/** Stands for the newest briefing in `?briefing=`. */
export const LATEST = 'latest';

/** `?briefing=` on any other page leads to Today, which shows it. */
export function useBriefingAddress() {
  const [id] = useQueryParam('briefing');
  const isElsewhere = usePathname() !== '/today';
  const router = useRouter();
  useEffect(() => {
    // While one page gives way to the next, the path and the query do not change together.
    if (id && isElsewhere && location.pathname !== '/today' && readQueryParam('briefing'))
      router.replace(withPreview(briefingHref(id)));
  }, [id, isElsewhere, router]);
}
