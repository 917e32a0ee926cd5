'use client';

import { usePathname, useSearchParams } from 'next/navigation';
import { useLayoutEffect } from 'react';
import { announceLocation } from '@/lib/client/location';

/** The router changes the URL without any browser event, so this passes the news on. */
export function LocationSync() {
  const pathname = usePathname();
  const search = useSearchParams();
  useLayoutEffect(() => announceLocation(), [pathname, search]);
  return null;
}
