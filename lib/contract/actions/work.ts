import { z } from 'zod';
import {
  branchSchema,
  commitSchema,
  committedWorkSchema,
  folderContentsSchema,
  outputSchema,
} from '../work';
import { action } from './action';

const task = z.string();
const token = z.number().int();
const folder = z.string().describe('Of an entry of brain://kept-folders.');

/** About a run's branch, its work tree and its output. */
export const workActions = [
  action('task.branch', {
    task,
    token,
    branch: branchSchema,
    base: commitSchema,
    from: z.string().optional(),
  }),
  action('task.show', { task, token, output: outputSchema }),
  action('run.commit', { run: z.string(), token: token.optional(), work: committedWorkSchema }),
  action('folder.keep', {
    folder,
    contents: folderContentsSchema.omit({ folder: true }).nullable(),
  }),
  action('folder.open', { folder }).describe("Shows a kept folder in the server's file manager."),
  action('folder.discard', { folder, revision: z.string() }).describe(
    'Deletes a kept folder, if it still holds what that revision listed.',
  ),
] as const;
