import { z } from 'zod';

export const projectNameSchema = z
  .string()
  .regex(
    /^[\p{L}\p{N}][^/\\#=\p{C}]{0,99}$/u,
    'A project is a name that starts with a letter or a digit, and has no slash, # or =.',
  );

/**
 * What the person who serves a brain has chosen, for this copy alone. A new choice needs a default
 * that turns nothing on, so that files written before it still open.
 */
export const settingsSchema = z.object({
  /** The folder of Claude Code's transcripts to follow. */
  transcripts: z.string().nullable().default(null),
  /** Whether a permission that Claude Code asks for can be answered from Cosmos. */
  answerPermissions: z.boolean().default(false),
  /** The folder of each project's git repository, by the project's name. */
  projects: z.record(z.string(), z.string()).default({}),
});

export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS = settingsSchema.parse({});
