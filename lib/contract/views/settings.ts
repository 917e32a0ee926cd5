import { z } from 'zod';
import { diagnosticSchema } from '../common';

export const settingsViewSchema = z.object({
  /** False in an engine that no server runs, such as that of `cosmos mcp`. */
  canSet: z.boolean(),
  follow: z.object({
    on: z.boolean(),
    /** The folder that is followed, or else the one that would be. */
    folder: z.string().nullable(),
    /** `--transcripts` named it, so it cannot be changed here. */
    byFlag: z.boolean(),
  }),
  answerPermissions: z.boolean(),
  /** `byFlag`: `--project` named it, so it cannot be changed here. */
  projects: z
    .array(z.object({ name: z.string(), folder: z.string(), byFlag: z.boolean() }))
    .default([]),
  diagnostics: z.array(diagnosticSchema),
});

export type SettingsView = z.infer<typeof settingsViewSchema>;
