import type { z } from 'zod';
import { fileSchema, searchSchema } from './views/files';
import { activitySchema, agentCardSchema, graphSchema } from './views/graph';
import { overviewSchema } from './views/overview';
import { stateSchema } from './views/state';

/** Every view, by its URI template under `brain://`. */
export const viewSchemas = {
  overview: overviewSchema,
  graph: graphSchema,
  activity: activitySchema,
  'agents/{id}': agentCardSchema,
  state: stateSchema,
  'files/{path}': fileSchema,
  search: searchSchema,
};

export type ViewName = keyof typeof viewSchemas;
export type ViewData<Name extends ViewName> = z.infer<(typeof viewSchemas)[Name]>;
