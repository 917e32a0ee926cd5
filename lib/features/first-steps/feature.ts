import type { Feature } from '@/lib/access/feature';
import { firstStepsView } from './view';

export const firstStepsFeature = {
  views: { 'first-steps': ['Which steps of the day-one checklist are done.', firstStepsView] },
} satisfies Feature;
