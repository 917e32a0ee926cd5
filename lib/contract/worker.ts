import { z } from 'zod';

/** Nobody should allow what they were not shown, so a longer request is not asked at all. */
export const LONGEST_PERMISSION = 100_000;

/** What a worker asks to be allowed, with its credentials masked. */
export const permissionSchema = z.object({
  tool: z.string().max(200),
  /** The command or the file, in one short line. */
  target: z.string().max(200),
  /** The whole command or edit. */
  detail: z.string().max(LONGEST_PERMISSION),
  /** The same for all requests that "allow for this run" covers together. */
  fingerprint: z.string().max(64),
});

export type Permission = z.infer<typeof permissionSchema>;

/** What `task.begin` adds to its result, as `terms`. */
export const termsSchema = z.object({
  conversation: z.uuid(),
  /** An earlier attempt began this conversation. */
  resumes: z.boolean(),
  model: z.string().optional(),
  turns: z.number().optional(),
  /** The smaller of the step's budget and what is left of the run's. */
  budgetUsd: z.number().optional(),
  /** What an attempt that was cut off had been denied. */
  denied: z.array(z.string()),
});

export type Terms = z.infer<typeof termsSchema>;

/** The name of the worker's key. The history tells by it a run's writes from a person's session's. */
export const WORKER_AGENT = 'claude-code-worker';
