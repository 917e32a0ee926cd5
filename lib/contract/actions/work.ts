import { z } from 'zod';
import {
  branchSchema,
  commitSchema,
  committedWorkSchema,
  folderContentsSchema,
  outputSchema,
} from '../work';

const task = z.string();
const token = z.number().int();
const folder = z.string().describe('Of an entry of brain://kept-folders.');

/** About a run's branch, its work tree and its output. */
export const workActions = [
  z.object({
    type: z.literal('task.branch'),
    task,
    token,
    branch: branchSchema,
    base: commitSchema,
    from: z.string().optional(),
  }),
  z.object({ type: z.literal('task.show'), task, token, output: outputSchema }),
  z.object({
    type: z.literal('run.commit'),
    run: z.string(),
    token: token.optional(),
    work: committedWorkSchema,
  }),
  z.object({
    type: z.literal('folder.keep'),
    folder,
    contents: folderContentsSchema.omit({ folder: true }).nullable(),
  }),
  z
    .object({ type: z.literal('folder.open'), folder })
    .describe("Shows a kept folder in the server's file manager."),
  z
    .object({ type: z.literal('folder.discard'), folder, revision: z.string() })
    .describe('Deletes a kept folder, if it still holds what that revision listed.'),
] as const;
