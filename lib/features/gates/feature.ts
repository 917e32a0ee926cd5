import type { Feature } from '@/lib/access/feature';
import { planGates, planTier } from './actions';
import { gatesView } from './view';

export const gatesFeature = {
  views: {
    gates: ['The tiers and what each unlocks.', gatesView],
  },
  actions: {
    'gates.set': ['owner', planGates],
    'tier.set': ['owner', planTier],
  },
} satisfies Feature;
