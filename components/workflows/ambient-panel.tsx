'use client';

import { lazyPart } from '@/components/ui/lazy';
import { useQueryParam } from '@/lib/client/use-query-param';
import { Board } from './board';

const RunPage = lazyPart(() => import('./run-page'));

export function AmbientPanel() {
  const [run] = useQueryParam('run');
  return run ? <RunPage key={run} id={run} /> : <Board />;
}
