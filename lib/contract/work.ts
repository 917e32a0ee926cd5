import { z } from 'zod';
import { timeSchema } from './common';

export const commitSchema = z.string().regex(/^[\da-f]{40,64}$/);

/** Such a name needs no quotes in a shell. */
export const branchSchema = z.string().regex(/^cosmos\/[\w-]+$/);

export const MAX_CHANGED_FILES = 500;

const changedFileSchema = z.object({
  path: z.string(),
  kind: z.enum(['created', 'changed', 'deleted']),
  /** Unified hunks, from the first `@@` line on. */
  patch: z.string(),
  added: z.number(),
  removed: z.number(),
  /** Why the file is only named. */
  omitted: z.enum(['binary', 'large', 'secret', 'submodule']).optional(),
});

/** What a run's branch holds that the commit it began from does not. */
export const changesSchema = z.object({
  branch: branchSchema,
  base: commitSchema,
  commit: commitSchema,
  files: z.array(changedFileSchema).max(MAX_CHANGED_FILES),
  /** With those that `files` has no room for. */
  fileCount: z.number(),
});

/** The part of a run's view that tells of its branch. */
export const runBranchSchema = z.object({
  /** In the project's repository. Null until a step has worked there, and in a fork link. */
  branch: z.string().nullable().default(null),
  /** For the person who serves the brain. Cosmos never runs it. */
  mergeCommand: z.string().nullable().default(null),
});

export const SHOWN_CHARACTERS = 16_000;
export const SHOWN_TOOLS = 30;

/** The end of what a worker has said and done in one attempt. */
export const outputSchema = z.object({
  text: z.string().max(SHOWN_CHARACTERS),
  tools: z
    .array(z.object({ name: z.string().max(200), target: z.string().max(500) }))
    .max(SHOWN_TOOLS),
  /** With the earlier ones, which `tools` has dropped. */
  toolCount: z.number(),
  costUsd: z.number().min(0).nullable(),
  session: z.string().max(200).nullable(),
});

export const NO_OUTPUT: Output = {
  text: '',
  tools: [],
  toolCount: 0,
  costUsd: null,
  session: null,
};

/** `?run=` filters. Empty for all but the person who serves the brain. */
export const workViewSchema = z.object({
  steps: z.array(
    outputSchema.extend({
      run: z.string(),
      workflow: z.string(),
      step: z.number(),
      title: z.string(),
      agent: z.string(),
      /** Of this attempt. */
      startedAt: timeSchema,
    }),
  ),
});

/** As of the run's last result, or of the last result of `?step=`. */
export const changesViewSchema = z.object({ changes: changesSchema.nullable() });

export type RunBranch = z.infer<typeof runBranchSchema>;

export const NO_BRANCH = runBranchSchema.parse({});

export type Changes = z.infer<typeof changesSchema>;
export type ChangedFile = z.infer<typeof changedFileSchema>;
export type Output = z.infer<typeof outputSchema>;
export type WorkView = z.infer<typeof workViewSchema>;
export type ChangesView = z.infer<typeof changesViewSchema>;
