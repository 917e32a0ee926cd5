import type { Feature } from '@/lib/access/feature';
import {
  planDistillCancel,
  planDistillFinish,
  planDistillProgress,
  planDistillSave,
  planDistillSettings,
  planDistillStart,
} from './distillation';
import { distillationView } from './view';

export const distillationFeature = {
  views: {
    distillation: ['Distillation settings, jobs and notes: ?q=. Paged.', distillationView],
  },
  actions: {
    'distill.set': ['people', planDistillSettings],
    'distill.start': ['people', planDistillStart],
    'distill.cancel': ['people', planDistillCancel],
    'distill.progress': ['runner', planDistillProgress],
    'distill.save': ['runner', planDistillSave],
    'distill.finish': ['runner', planDistillFinish],
  },
} satisfies Feature;
