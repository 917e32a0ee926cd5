import { z } from 'zod';
import { textSchema, timeSchema } from '../common';
import {
  checkSchema,
  choreKindSchema,
  landedSchema,
  obstacleSchema,
  pushedSchema,
  witnessSchema,
} from '../proof';
import { workerSchema } from '../worker';

/** `approved`: its work has yet to land. `done`: it ended well, with nothing to land. */
export const jobStateSchema = z.enum([
  'working',
  'waiting',
  'review',
  'approved',
  'landed',
  'reverted',
  'done',
  'failed',
  'cancelled',
]);

export type JobState = z.infer<typeof jobStateSchema>;

export const jobSchema = z.object({
  state: jobStateSchema,
  /** The sentence, or the to-do's whole text. */
  asked: z.string(),
  /** It is a question to the brain, whose answers are in `brain://answers`. */
  isQuestion: z.boolean().optional(),
  todo: z.object({ path: z.string(), key: z.string().nullable() }).nullable(),
  /** `evidence` is the worker's word, which Cosmos has not verified. */
  criteria: z.array(z.object({ text: z.string(), evidence: z.string().nullable() })),
  agent: z.string().nullable(),
  model: z.string().nullable(),
  /** For the person who serves the brain. */
  worker: workerSchema.nullable(),
  /** The session that it continues. `conversation` is its id from here on: another, if it was copied. */
  continues: z.object({ session: z.string(), conversation: z.string() }).nullable(),
  /** The newest 50 turns, oldest first. */
  conversation: z.array(
    z.object({
      seq: z.number(),
      at: timeSchema,
      from: z.enum(['person', 'worker', 'cosmos']),
      text: textSchema,
    }),
  ),
  /** The viewer may send `run.intervene`. */
  canWrite: z.boolean(),
});

/** What Cosmos saw of a run's branch, and what became of it. For the person who serves the brain. */
export const runProofSchema = z.object({
  /** The newest 10, newest last. One whose `commit` is not the run's is stale, unless it is `merged`. */
  checks: z.array(checkSchema.extend({ at: timeSchema })).default([]),
  /** Of the branch's tip. */
  witness: witnessSchema.default('none'),
  landed: landedSchema.nullable().default(null),
  /** Null without a branch. */
  landing: z
    .object({
      /** Of the tip. `unchecked`: the project has no check. `stale`: the tip has not been checked. */
      checked: z.enum(['passed', 'failed', 'stale', 'unchecked']),
      /** Null where the run began on no branch, and the project has no `landOn`. */
      target: z.string().nullable(),
      /** The commit message that `run.land` uses unless it is given one. */
      message: z.string(),
      /** The run's work tree, while it has one. */
      folder: z.string().nullable(),
      /** What the runner is doing now. */
      busy: choreKindSchema.nullable(),
      /** Why the last try failed. `run.intervene` sends a conflict back to the worker. */
      obstacle: obstacleSchema.extend({ text: textSchema }).nullable(),
      pushed: pushedSchema.nullable(),
      /** The commit that took the landing back. */
      reverted: z.string().nullable(),
      canCheck: z.boolean(),
      canLand: z.boolean(),
      /** It can land, and its repository has a remote. */
      canPush: z.boolean(),
      canRevert: z.boolean(),
    })
    .nullable()
    .default(null),
});

export const NO_PROOF = runProofSchema.parse({});

/** What a job would start with: `?task=`, or `?path=&line=` for a to-do, with `?project=&agent=`. */
export const newJobSchema = z.object({
  project: z.string().nullable(),
  /** Those that can be given a job, the best match first. */
  agents: z.array(z.object({ id: z.string(), description: z.string().nullable() })),
  /** Null where nothing in the task points to an agent. */
  suggested: z.string().nullable(),
  /** What the worker reads first, for `?agent=` or else the suggested one. `?agent=-` is none. */
  reads: z.array(z.object({ title: z.string(), tokens: z.number(), fits: z.boolean() })),
  tokens: z.number(),
  /** The most that those may take of the window. */
  budget: z.number(),
  /** For the person who serves the brain: what is set up. */
  setup: z
    .object({
      hasWorker: z.boolean(),
      /** Those that are on, the usual one first. */
      workers: z.array(workerSchema),
      hasRepository: z.boolean(),
      /** The host has confirmed how the project is run, even if with no command. */
      hasRules: z.boolean(),
      check: z.string().nullable(),
    })
    .optional(),
});

export type JobView = z.infer<typeof jobSchema>;
export type RunProof = z.infer<typeof runProofSchema>;
export type RunLanding = NonNullable<RunProof['landing']>;
export type NewJob = z.infer<typeof newJobSchema>;

/** `brain://agent-jobs/{id}`: what an agent was given lately, and whether it can be given more. */
export const agentJobsSchema = z.object({
  takesJobs: z.boolean(),
  /** The rule of the brain that keeps jobs from it. A fork is not told. */
  barredBy: textSchema.optional(),
  /** Newest first. */
  jobs: z.array(
    z.object({
      run: z.string(),
      title: z.string(),
      state: jobStateSchema,
      startedAt: timeSchema,
      /** Null where its worker reported none. */
      costUsd: z.number().nullable(),
    }),
  ),
  hasOlder: z.boolean(),
});

export type AgentJobs = z.infer<typeof agentJobsSchema>;
