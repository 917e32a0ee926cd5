import { z } from 'zod';
import { branchSchema, commitSchema, outputSchema } from '../work';

const task = z.string();
const token = z.number().int();

/** About a run's branch, its work tree and its output. */
export const workActions = [
  z.object({
    type: z.literal('task.branch'),
    task,
    token,
    branch: branchSchema,
    base: commitSchema,
  }),
  z.object({ type: z.literal('task.show'), task, token, output: outputSchema }),
] as const;
