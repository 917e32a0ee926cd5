import { forceCenter, forceLink, forceManyBody, forceSimulation } from 'd3-force-3d';
import { layOut } from '@/components/graph/layout/orbital-layout';
import type { GraphShape } from '@/components/graph/layout/topology';

/** The three forces of 3d-force-graph, for the 300 ticks that d3 takes to cool. */
function simulate({ nodes, edges }: GraphShape) {
  const links = edges.map(({ from, to }) => ({ source: from, target: to }));
  forceSimulation(
    nodes.map(({ id }) => ({ id })),
    3,
  )
    .force(
      'link',
      forceLink(links).id(({ id }) => id),
    )
    .force('charge', forceManyBody())
    .force('center', forceCenter())
    .stop()
    .tick(300);
}

function time(place: (graph: GraphShape) => unknown, json: string) {
  const graph = JSON.parse(json) as GraphShape;
  const start = performance.now();
  place(graph);
  return performance.now() - start;
}

const timeLayouts = (json: string) => ({ ours: time(layOut, json), theirs: time(simulate, json) });

declare global {
  interface Window {
    timeLayouts: typeof timeLayouts;
  }
}

window.timeLayouts = timeLayouts;
