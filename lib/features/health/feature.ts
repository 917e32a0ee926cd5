import type { Feature } from '@/lib/access/feature';
import { planClear } from '@/lib/access/suspensions';
import { planAccept, planRestore } from './accept';
import { planMoveDiffs } from './diff-files';
import { planUnlock } from './expired-locks';
import { planRepair } from './repair';
import { healthView } from './view';

export const healthFeature = {
  views: {
    health: ['Every check and finding, ranked: ?code=&accepted=1. Paged.', healthView],
  },
  actions: {
    'agent.clear': ['people', planClear],
    'health.fix': ['people', planRepair],
    'health.unlock': ['people', planUnlock],
    'health.moveDiffs': ['people', planMoveDiffs],
    'health.accept': ['people', planAccept],
    'health.restore': ['people', planRestore],
  },
} satisfies Feature;
