'use client';

import Link from 'next/link';
import { useSyncExternalStore, type ComponentProps } from 'react';
import { onLocationChange } from '@/lib/client/location';
import { withPreview } from '@/lib/client/preview';
import { declineIfOffline } from '@/lib/client/when-reachable';

/** A link inside the console. It stays in "View as fork". */
export function AppLink({
  href,
  ...props
}: Omit<ComponentProps<typeof Link>, 'href'> & { href: string }) {
  const target = useSyncExternalStore(
    onLocationChange,
    () => withPreview(href),
    () => null,
  );
  // The exported HTML cannot know about a preview, so it must not offer a way out of one.
  if (target === null) return <a className={props.className}>{props.children}</a>;

  // With the server away, the router would leave the console for the browser's error page.
  function stayIfOffline(event: { preventDefault(): void }) {
    if (declineIfOffline()) event.preventDefault();
  }
  return <Link href={target} onNavigate={stayIfOffline} {...props} />;
}
