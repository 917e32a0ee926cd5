import { setQueryParams } from '@/lib/client/location';

/** Opens a run that a write has just started, from anywhere on the board. */
export function showRun(id: unknown) {
  if (typeof id !== 'string') return;
  setQueryParams(
    { run: id, workflow: null, interaction: null, step: null, offset: null, stepOffset: null },
    { push: true },
  );
}
