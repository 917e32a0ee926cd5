'use client';

import { useSyncExternalStore } from 'react';
import { lazyPart } from '@/components/ui/lazy';
import { loadCode } from '@/lib/client/when-reachable';

export const LazyGraphCanvas = lazyPart(() => import('./graph-canvas'));

let supported: boolean | undefined;

function probeWebGl(): boolean {
  if (supported === undefined) {
    const context = document.createElement('canvas').getContext('webgl2');
    supported = context !== null;
    context?.getExtension('WEBGL_lose_context')?.loseContext();
  }
  return supported;
}

/** Starts WebGL and fetches three.js while the graph is still on its way. A failure shows when the canvas is rendered. */
export function preloadGraphCanvas(): void {
  if (probeWebGl()) loadCode(() => import('./graph-canvas')).catch(() => {});
}

const neverChanges = () => () => {};

/** Check this before rendering the canvas. */
export const useWebGl = () => useSyncExternalStore(neverChanges, probeWebGl, () => true);
