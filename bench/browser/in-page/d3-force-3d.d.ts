/** The package ships no types. This is the part that the benchmark calls. */
declare module 'd3-force-3d' {
  type Force = (alpha: number) => void;

  interface Simulation {
    force(name: string, force: Force): Simulation;
    stop(): Simulation;
    tick(count: number): Simulation;
  }

  export function forceSimulation(nodes: { id: string }[], dimensions: number): Simulation;
  export function forceLink(links: { source: string; target: string }[]): {
    id(idOf: (node: { id: string }) => string): Force;
  };
  export function forceManyBody(): Force;
  export function forceCenter(): Force;
}
