import { z } from 'zod';
import { commandRunSchema, projectRulesSchema } from './project-rules';
import { branchSchema, commitSchema } from './work';

export const witnessSchema = z.enum(['proven', 'unproven', 'none']);

/** The check, run on the old code with a job's new and changed tests laid over it. */
const witnessRunSchema = commandRunSchema.extend({
  /** The first 50. */
  tests: z.array(z.string()),
  /** Why it failed, as far as its output tells. A test that cannot even load is weaker proof. */
  cause: z.enum(['assertion', 'missing', 'timeout', 'other']).optional(),
});

/** A command that Cosmos ran on a named commit. If the set-up failed, `command` is the set-up. */
export const checkSchema = commandRunSchema.extend({
  commit: commitSchema,
  /** `commit` is the work merged with a branch that had moved, and not the job's own. */
  merged: z.boolean().optional(),
  /** The check fails on the commit that the job began from, too. Asked only after a failure. */
  failsOnBase: z.boolean().optional(),
  witness: witnessRunSchema.optional(),
});

export type Check = z.infer<typeof checkSchema>;

export function verdictOf({ witness }: Check): z.infer<typeof witnessSchema> {
  return !witness ? 'none' : witness.passed ? 'unproven' : 'proven';
}

/** Why work did not land, or was not pushed or reverted. */
export const obstacleSchema = z.object({
  kind: z.enum(['conflict', 'markers', 'in_the_way', 'stale', 'check', 'empty', 'git']),
  /** The first 50. */
  files: z.array(z.string()).default([]),
  /** What git said. */
  detail: z.string().optional(),
});

export type Obstacle = z.infer<typeof obstacleSchema>;

export const landedSchema = z.object({
  branch: z.string(),
  commit: commitSchema,
  /** Someone merged it without Cosmos. `commit` is then where the branch stood when that was noticed. */
  elsewhere: z.boolean().optional(),
});

export type Landed = z.infer<typeof landedSchema>;

export const pushedSchema = z.object({
  remote: z.string(),
  commit: commitSchema,
  /** The link that the forge answered with. */
  url: z.string().nullable(),
});

/** What the runner is to do in a project's repository. `notice` records a merge made elsewhere. */
export const choreKindSchema = z.enum(['check', 'land', 'push', 'revert', 'notice']);

export const choreOutcomeSchema = z.object({
  check: checkSchema.optional(),
  landed: landedSchema.optional(),
  pushed: pushedSchema.optional(),
  /** The commit that takes a landing back. */
  reverted: commitSchema.optional(),
  obstacle: obstacleSchema.optional(),
});

export type ChoreOutcome = z.infer<typeof choreOutcomeSchema>;

/** For the runner alone. */
export const choresSchema = z.object({
  chores: z.array(
    z.object({
      run: z.string(),
      /** Of the line of the run's log that asked for it. */
      seq: z.number(),
      kind: choreKindSchema,
      repository: z.string(),
      rules: projectRulesSchema,
      branch: branchSchema,
      base: commitSchema,
      /** The branch that the work lands on. */
      target: z.string().optional(),
      /** To land or push: the tip that was approved. To revert: the landing. */
      commit: commitSchema.optional(),
      message: z.string().optional(),
      force: z.boolean().optional(),
    }),
  ),
  tests: z.array(
    z.object({
      project: z.string(),
      askedAt: z.number(),
      repository: z.string(),
      rules: projectRulesSchema,
      from: z.string().optional(),
    }),
  ),
});

export type Chores = z.infer<typeof choresSchema>;
export type Chore = Chores['chores'][number];
