'use client';

import dynamic from 'next/dynamic';
import { useQueryParam } from '@/lib/client/use-query-param';
import { loadCode } from '@/lib/client/when-reachable';
import { Board } from './board';

const RunPage = dynamic(() => loadCode(() => import('./run-page')), { ssr: false });

export function AmbientPanel() {
  const [run] = useQueryParam('run');
  return run ? <RunPage key={run} id={run} /> : <Board />;
}
