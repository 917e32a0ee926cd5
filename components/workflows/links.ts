import { setQueryParams } from '@/lib/client/location';

export const runHref = (id: string) => `/ambient?run=${encodeURIComponent(id)}`;

export const workflowHref = (id: string) => `/ambient?workflow=${encodeURIComponent(id)}`;

/** Opens a run that a write has just started, from anywhere on the board. */
export function showRun(id: unknown) {
  if (typeof id !== 'string') return;
  setQueryParams(
    { run: id, workflow: null, interaction: null, step: null, offset: null, stepOffset: null },
    { push: true },
  );
}
