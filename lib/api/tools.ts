import type { ReadTool } from '@/lib/access/tool';
import { claimsFeature } from '@/lib/features/claims/feature';
import { graphFeature } from '@/lib/features/graph/feature';
import { learningFeature } from '@/lib/features/learning/feature';
import { searchFeature } from '@/lib/features/search/feature';
import { sessionsFeature } from '@/lib/features/sessions/feature';
import { workflowsFeature } from '@/lib/features/workflows/feature';

/** The tools that only read. `brain_write` is the one other tool. */
export const readTools = new Map<string, ReadTool>(
  Object.entries({
    ...graphFeature.tools,
    ...searchFeature.tools,
    ...claimsFeature.tools,
    ...sessionsFeature.tools,
    ...workflowsFeature.tools,
    ...learningFeature.tools,
  }),
);
