'use client';

import { StatePanel } from '@/components/claims/state-panel';
import { lazyPart } from '@/components/ui/lazy';
import { useView } from '@/lib/client/use-view';

const SessionsNow = lazyPart(() => import('./sessions-now'));

export default function BrainState() {
  const seesSessions = useView('overview').data?.liveSessions;
  return <StatePanel sessions={seesSessions && <SessionsNow />} />;
}
