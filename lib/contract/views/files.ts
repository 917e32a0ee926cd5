import { z } from 'zod';
import { diagnosticSchema } from '../common';
import { standingSchema } from './graph';

export const fileSchema = z.object({
  path: z.string(),
  content: z.string(),
  revision: z.string(),
  editable: z.boolean(),
  diagnostics: z.array(diagnosticSchema),
});

export type FileView = z.infer<typeof fileSchema>;

/** `brain://search?q=&limit=`: names and full text, best first, blind to accents and case. */
export const searchSchema = z.object({
  results: z.array(
    z.object({
      kind: z.enum(['agent', 'manifest', 'workflow', 'run', 'proposal', 'note']),
      /** The id of the agent, session, workflow, run or proposal; a note's path. */
      id: z.string(),
      title: z.string(),
      path: z.string().nullable(),
      status: standingSchema.optional(),
      excerpt: z.string(),
    }),
  ),
});

export type Search = z.infer<typeof searchSchema>;
export type SearchResult = Search['results'][number];
