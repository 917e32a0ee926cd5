'use client';

import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { GraphWorkspace } from './graph-workspace';

export function GraphPanel() {
  const graph = useView('graph');
  return (
    <div className="h-full">
      <h1 className="sr-only">Agent Graph</h1>
      <ViewBoundary view={graph} label="the agent graph">
        {(data) => <GraphWorkspace graph={data} />}
      </ViewBoundary>
    </div>
  );
}
