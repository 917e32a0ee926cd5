import { z } from 'zod';
import { pageSchema, timeSchema } from '../common';
import { diffSchema } from '../write';

const summarySchema = z.object({
  id: z.string(),
  by: z.string(),
  at: timeSchema,
  paths: z.array(z.string()),
  /** The action's type, or `write` for a raw write. */
  action: z.string(),
  summary: z.string(),
  undoes: z.string().nullable(),
  undoneBy: z.string().nullable(),
});

/** `?q=` matches paths and summaries, `?by=` a principal. Paged. */
export const historySchema = z.object({
  changes: z.array(summarySchema),
  page: pageSchema,
  authors: z.array(z.string()),
});

export const changeSchema = summarySchema.extend({
  diffs: z.array(diffSchema),
  /** Why the viewer cannot undo it now, such as a later edit in the way. Null when they can. */
  undoRefusal: z.string().nullable(),
});

export type History = z.infer<typeof historySchema>;
export type ChangeSummary = z.infer<typeof summarySchema>;
export type ChangeView = z.infer<typeof changeSchema>;
