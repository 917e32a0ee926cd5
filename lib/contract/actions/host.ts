import { z } from 'zod';
import { projectNameSchema } from '../settings';

/** For the person who serves the brain. They change this machine's side, and no file of the brain. */
export const hostActions = [
  z.object({
    type: z.literal('settings.set'),
    follow: z.boolean().optional().describe("Follow Claude Code's transcripts."),
    answerPermissions: z.boolean().optional().describe('Let permission.answer be used.'),
    project: z
      .object({ name: projectNameSchema, folder: z.string().trim().min(1).max(4096).nullable() })
      .optional()
      .describe("Sets the folder of a project's git repository. Null forgets it."),
  }),
  z.object({
    type: z.literal('permission.answer'),
    id: z.string().describe('Of an entry of `requests` in brain://live.'),
    decision: z.enum(['allow', 'deny']),
  }),
] as const;
