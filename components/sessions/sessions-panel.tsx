'use client';

import { lazyPart } from '@/components/ui/lazy';
import { useQueryParam } from '@/lib/client/use-query-param';
import { Overview } from './overview';
import { useFollowRenames } from './use-renames';

const BuilderPage = lazyPart(() => import('./builder-page'));

export function SessionsPanel() {
  const [session] = useQueryParam('session');
  useFollowRenames();
  return session ? <BuilderPage key={session} id={session} /> : <Overview />;
}
