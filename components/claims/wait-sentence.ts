import type { WaitView } from '@/lib/contract/views/waits';

export function waitSentence({ claim, holder: { id, standing }, cause, holds }: WaitView): string {
  if (standing === 'ended')
    return `${claim} waits for ${id}, which has ended and left its lock on ${holds}.`;
  if (standing === 'stale') {
    return holds
      ? `${claim} waits for ${id}, which is stale and holds ${holds}.`
      : `${claim} waits for ${id}, which is stale.`;
  }
  return {
    lock: `${claim} waits for ${id}, which has locked ${holds}.`,
    overlap: `${claim} overlaps ${id}, which came first and holds ${holds}.`,
    signal: `${claim} has signalled that it waits for ${id}.`,
    said: `${claim} waits for ${id}, according to the sessions’ live states.`,
  }[cause];
}
