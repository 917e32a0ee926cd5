import type { Feature } from '@/lib/access/feature';
import { planBriefing, planSummary } from './briefings';
import { planBriefingSchedule } from './schedule';
import { briefingsView } from './view';

export const briefingsFeature = {
  views: {
    briefings: ['Your briefings and their schedule. Paged.', briefingsView],
  },
  actions: {
    'briefing.create': ['people', planBriefing],
    'briefing.schedule': ['people', planBriefingSchedule],
    'briefing.summarize': ['runner', planSummary],
  },
} satisfies Feature;
