import type { Feature } from '@/lib/access/feature';
import { planCloseClaim, planHandOffClaim, planOpenClaim } from './actions';
import { planReleaseClaim } from './release';
import { brainFocus, brainState } from './tools';
import { stateView } from './view';
import { waitsView } from './waits-view';

export const claimsFeature = {
  views: {
    state: ['Claims, locks, signals, now.md and focus.md. Paged: ?offset=&limit=.', stateView],
    waits: ['Who waits for whom and why, and the stale claims. ?holder= adds one.', waitsView],
  },
  actions: {
    'claim.open': ['agents', planOpenClaim],
    'claim.close': ['agents', planCloseClaim],
    'claim.release': ['people', planReleaseClaim],
    'claim.handoff': ['agents', planHandOffClaim],
  },
  tools: { brain_focus: brainFocus, brain_state: brainState },
} satisfies Feature;
