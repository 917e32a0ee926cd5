import type { Feature } from '@/lib/access/feature';
import { planCloseClaim, planHandOffClaim, planOpenClaim } from './actions';
import { brainFocus, brainState } from './tools';
import { stateView } from './view';

export const claimsFeature = {
  views: {
    state: ['Claims, locks, signals, now.md and focus.md. Paged: ?offset=&limit=.', stateView],
  },
  actions: {
    'claim.open': ['agents', planOpenClaim],
    'claim.close': ['agents', planCloseClaim],
    'claim.handoff': ['agents', planHandOffClaim],
  },
  tools: { brain_focus: brainFocus, brain_state: brainState },
} satisfies Feature;
