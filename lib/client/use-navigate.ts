import { useRouter } from 'next/navigation';
import { useCallback } from 'react';
import { withPreview } from './preview';
import { declineIfOffline } from './when-reachable';

/** Goes to a page of the console as `AppLink` does, for a control that is no link. */
export function useNavigate() {
  const router = useRouter();
  return useCallback(
    (href: string) => {
      if (!declineIfOffline()) router.push(withPreview(href));
    },
    [router],
  );
}
