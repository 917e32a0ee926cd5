import { say, type Text } from '@/lib/contract/message';
import type { HolderView } from '@/lib/contract/views/waits';
import type { Wait } from './waits';

export function waitSentence(
  { claim, holder: id, cause, holds }: Wait,
  standing: HolderView['standing'],
): Text {
  if (standing === 'ended')
    return say('claims.blocked-by-leftover-lock', {
      claim,
      id,
      holds,
    });
  if (standing === 'stale') {
    return holds
      ? say('claims.blocked-by-stale-lock', { claim, id, holds })
      : say('claims.blocked-by-stale', { claim, id });
  }
  return {
    lock: say('claims.blocked-by-lock', { claim, id, holds }),
    overlap: say('claims.blocked-by-overlap', { claim, id, holds }),
    signal: say('claims.blocked-by-signal', { claim, id }),
    said: say('claims.blocked-by-live-state', { claim, id }),
  }[cause];
}
