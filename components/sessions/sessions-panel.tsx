'use client';

import dynamic from 'next/dynamic';
import { useQueryParam } from '@/lib/client/use-query-param';
import { loadCode } from '@/lib/client/when-reachable';
import { Overview } from './overview';
import { useFollowRenames } from './use-renames';

const BuilderPage = dynamic(() => loadCode(() => import('./builder-page')), { ssr: false });

export function SessionsPanel() {
  const [session] = useQueryParam('session');
  useFollowRenames();
  return session ? <BuilderPage key={session} id={session} /> : <Overview />;
}
