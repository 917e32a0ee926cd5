import type { Feature } from '@/lib/access/feature';
import { planClear } from '@/lib/access/suspensions';
import { planRepair } from './repair';
import { healthView } from './view';

export const healthFeature = {
  views: {
    health: ['Every check and finding, ranked: ?code=. Paged.', healthView],
  },
  actions: {
    'agent.clear': ['people', planClear],
    'health.fix': ['people', planRepair],
  },
} satisfies Feature;
