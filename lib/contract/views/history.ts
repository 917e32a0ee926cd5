import { z } from 'zod';
import { textSchema, timeSchema, uncountedPageSchema } from '../common';
import { diffSchema } from '../write';

const summarySchema = z.object({
  id: z.string(),
  /** Made through Cosmos, committed in git, or saved by another program. */
  source: z.enum(['cosmos', 'commit', 'disk']).default('cosmos'),
  by: z.string(),
  at: timeSchema,
  paths: z.array(z.string()),
  /** The action's type, or `write` for a raw write. */
  action: z.string(),
  summary: textSchema,
  undoes: z.string().nullable(),
  undoneBy: z.string().nullable(),
});

/** A file in which a change from outside has wiped out edits that the viewer can apply again. */
const overwrittenSchema = z.object({
  path: z.string(),
  /** The file itself is gone. */
  deleted: z.boolean(),
  changes: z.array(summarySchema.pick({ id: true, summary: true, at: true })),
});

/** `?q=` matches paths and summaries, `?by=` an author. `?outside=1` adds commits and saves. Paged. */
export const historySchema = z.object({
  changes: z.array(summarySchema),
  page: uncountedPageSchema,
  authors: z.array(z.string()),
  overwritten: z.array(overwrittenSchema).default([]),
});

export const changeSchema = summarySchema.extend({
  diffs: z.array(diffSchema),
  /** Why the viewer cannot undo it now, such as a later edit in the way. Null when they can. */
  undoRefusal: textSchema.nullable(),
});

export type History = z.infer<typeof historySchema>;
export type ChangeSummary = z.infer<typeof summarySchema>;
export type ChangeView = z.infer<typeof changeSchema>;
export type Overwritten = z.infer<typeof overwrittenSchema>;
