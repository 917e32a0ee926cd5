import { z } from 'zod';
import { textSchema } from './common';

/** Nobody should allow what they were not shown, so a longer request is not asked at all. */
export const LONGEST_PERMISSION = 100_000;

/** What a session or a worker asks to be allowed, with its credentials masked. */
export const permissionSchema = z.object({
  tool: z.string().max(200),
  /** The command or the file, in one short line. */
  target: z.string().max(200),
  /** The whole command or edit. */
  detail: z.string().max(LONGEST_PERMISSION),
  /** The same for all requests that "allow for this run" covers together. */
  fingerprint: z.string().max(64),
  /** Only if the request is this shell command and nothing else, which a project can then always allow. */
  command: z.string().max(2000).optional(),
  /** The file that it reads or changes, with links followed. */
  file: z.string().optional(),
  /** `detail` holds text for that file. */
  edits: z.boolean().optional(),
  /** Why `detail` does not tell all that it would do. */
  gap: z.enum(['masked', 'long', 'lost']).optional(),
});

/** A request as the person who serves the brain sees it, whether a session or a run made it. */
export const shownPermissionSchema = permissionSchema
  .pick({ tool: true, target: true, command: true })
  .extend({
    detail: z.string(),
    /** Why it cannot be allowed here. Null when `detail` is all that it would do. */
    notShown: textSchema.nullable(),
  });

export type ShownPermission = z.infer<typeof shownPermissionSchema>;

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

/** Who is billed for a worker's model: the person's login, an API key, or a cloud or gateway. */
export const payerSchema = z.enum(['login', 'key', 'provider']);

export type Payer = z.infer<typeof payerSchema>;

/** Why a worker cannot go on for now. */
export const waitCauseSchema = z.enum(['limit', 'overload']);

export type WaitCause = z.infer<typeof waitCauseSchema>;
