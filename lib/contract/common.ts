import { z } from 'zod';

/** ISO 8601, in UTC. */
export const timeSchema = z.string();

export const diagnosticSchema = z.object({
  code: z.string(),
  severity: z.enum(['error', 'warning', 'info']),
  /** The cause, then the remedy. */
  message: z.string(),
  path: z.string().optional(),
  line: z.number().optional(),
});

export type Diagnostic = z.infer<typeof diagnosticSchema>;

/** A list that grows without bound takes `?offset=&limit=` and comes newest first. */
export const pageSchema = z.object({ offset: z.number(), limit: z.number(), total: z.number() });

export type Page = z.infer<typeof pageSchema>;

export const sizeSchema = z.object({ bytes: z.number(), lines: z.number(), tokens: z.number() });

export type Size = z.infer<typeof sizeSchema>;

/** Null when it is open to the viewer; otherwise the tier that it needs, in a sentence. */
export const tierLimitSchema = z.string().nullable();
