'use client';

import { useEffect } from 'react';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { readQueryParam } from '@/lib/client/location';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { GraphWorkspace } from './graph-workspace';
import { preloadGraphCanvas } from './lazy-graph-canvas';

export function GraphPanel() {
  const graph = useView('graph');
  useEffect(() => {
    if (readQueryParam('mode') !== 'table') preloadGraphCanvas();
  }, []);
  return (
    <div className="h-full">
      <h1 className="sr-only">{t('graph.title')}</h1>
      <ViewBoundary view={graph} label={t('graph.the-agent-graph')}>
        {(data) => <GraphWorkspace graph={data} />}
      </ViewBoundary>
    </div>
  );
}
