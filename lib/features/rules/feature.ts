import type { Feature } from '@/lib/access/feature';
import { planCreateRule, planRuleRemoval } from './plans';
import { rulesView } from './rules-view';

export const rulesFeature = {
  views: {
    rules: ['Each rule, and for the host its record: ?agent=.', rulesView],
  },
  actions: {
    'rule.create': ['people', planCreateRule],
    'rule.remove': ['people', planRuleRemoval],
  },
} satisfies Feature;
