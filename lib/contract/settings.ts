import { z } from 'zod';

/**
 * What the person who serves a brain has chosen, for this copy alone. A new choice needs a default
 * that turns nothing on, so that files written before it still open.
 */
export const settingsSchema = z.object({
  /** The folder of Claude Code's transcripts to follow. */
  transcripts: z.string().nullable().default(null),
  /** Whether a permission that Claude Code asks for can be answered from Cosmos. */
  answerPermissions: z.boolean().default(false),
});

export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS = settingsSchema.parse({});
