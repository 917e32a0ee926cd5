import { z } from 'zod';
import { diagnosticSchema, pageSchema, textSchema, timeSchema } from '../common';
import { givenSchema, inputSchema } from '../inputs';
import { memoryTypeSchema, questionSchema } from '../packet';
import { runBranchSchema } from '../work';
import { payerSchema, waitCauseSchema, workerSchema } from '../worker';
import { jobSchema, runProofSchema } from './jobs';

export const runStatusSchema = z.enum([
  'running',
  'waiting',
  'paused',
  'succeeded',
  'failed',
  'cancelled',
]);

export type RunStatus = z.infer<typeof runStatusSchema>;

export const stepStatusSchema = z.enum([
  'pending',
  /** Waits for an authorization before it starts. */
  'gated',
  /** Waits for a worker. */
  'ready',
  /** SPAWN sent. */
  'running',
  /** ESCALATE or BLOCKED_ON received; waits for an answer. */
  'escalated',
  /** RETURN received; Cosmos runs the project's check. */
  'checking',
  /** RETURN received; waits for a review. */
  'review',
  'succeeded',
  'failed',
  'skipped',
  'cancelled',
]);

export type StepStatus = z.infer<typeof stepStatusSchema>;

export const interactionKindSchema = z.enum([
  'authorization',
  'clarification',
  'review',
  'intervention',
]);
export const interactionStatusSchema = z.enum([
  'PENDING',
  'ACKNOWLEDGED',
  'ESCALATED',
  'RESOLVED',
  'EXPIRED',
]);

export type InteractionStatus = z.infer<typeof interactionStatusSchema>;

/** A box of the diagram. */
const plannedStepSchema = z.object({
  index: z.number(),
  /** Its number in a chain, or its item in a fan-out. */
  id: z.string(),
  title: textSchema,
  type: z.string().nullable(),
  agents: z.array(z.string()),
  scope: z.array(z.string()),
  gate: z.string().nullable(),
  external: z.boolean(),
  review: z.boolean(),
  /** Verdict to step id. */
  onVerdict: z.record(z.string(), z.string()),
  /** It names something hidden from the viewer, so it is a locked block with no detail. */
  locked: z.boolean(),
});

const stepSchema = plannedStepSchema.extend({
  status: stepStatusSchema,
  /** Who works on it, or last did. */
  agent: z.string().nullable(),
  /** How often a worker took it, which includes going on after an answer. */
  attempts: z.number(),
  /** The attempts that failed since the step was last entered. */
  failures: z.number(),
  /** The last signal: SPAWN, RETURN, ESCALATE… */
  signal: z.string().nullable(),
  /** Why it waits, or why it failed. */
  reason: textSchema.nullable(),
  startedAt: timeSchema.nullable(),
  endedAt: timeSchema.nullable(),
  leaseUntil: timeSchema.nullable(),
  /** It is ready, and its built-in agent is switched off. */
  needsSwitch: z.boolean().optional(),
  canRetry: z.boolean(),
});

/** Why a run does not go on in this copy: it is another's, or its log is older or in conflict. */
const holdSchema = z.enum(['elsewhere', 'rewound', 'conflicted']);

export type Hold = z.infer<typeof holdSchema>;

export const runSummarySchema = z.object({
  id: z.string(),
  /** Its project and its task, as far as the viewer may see them: "shop · Round the total". */
  title: z.string(),
  workflow: z.string(),
  status: runStatusSchema,
  /** Why it waits, or how it ended. */
  reason: textSchema.nullable(),
  /** Null for a record that another program wrote. */
  by: z.string().nullable(),
  startedAt: timeSchema.nullable(),
  endedAt: timeSchema.nullable(),
  /** Its status is `succeeded`, but some of its items failed. */
  partial: z.boolean(),
  /** Its status is `failed`, because a person said no. */
  rejected: z.boolean().optional(),
  /** The steps that have ended, the `failed` ones included. */
  done: z.number(),
  failed: z.number(),
  total: z.number(),
  /** The viewer may pause, resume, cancel and guide it. */
  canSteer: z.boolean(),
  /** `reason` puts it in words. */
  hold: holdSchema.nullable().default(null),
  canTakeOver: z.boolean().default(false),
  /** While the worker is held by a usage limit or an overload: when the run goes on by itself. */
  waitsUntil: timeSchema.nullable().default(null),
  waitCause: waitCauseSchema.nullable().default(null),
  /** The step with which this viewer may send `run.retry`, to end that wait. */
  tryNowStep: z.number().nullable().default(null),
  /** The workers to which this viewer may carry what waits, with `run.carry`. */
  carry: z
    .object({ from: z.string(), to: z.array(workerSchema.pick({ name: true, label: true })) })
    .nullable()
    .default(null),
});

const interactionSchema = z.object({
  id: z.string(),
  run: z.string(),
  runTitle: z.string(),
  workflow: z.string(),
  step: z.number().nullable(),
  kind: interactionKindSchema,
  status: interactionStatusSchema,
  token: z.number(),
  /** It still awaits an answer. */
  open: z.boolean(),
  canAnswer: z.boolean(),
  title: textSchema,
  /** What the agent said, or what is at stake. */
  text: textSchema,
  /** For a review: the result under review. */
  deliverable: z.unknown().optional(),
  /** Its worker says that this result is only partly done. */
  partial: z.boolean().optional(),
  /** The last review of a run that has a branch. `run.land` and `run.push` answer it too. */
  endsInLanding: z.boolean().optional(),
  /** The tool that a worker asks to use. `text` is then the exact command or edit. */
  tool: z.string().optional(),
  /** It is a command that `always` can allow in the run's project. */
  canAllowAlways: z.boolean().optional(),
  /** Why that permission can only be denied. */
  notShown: textSchema.optional(),
  /** For the authorization of the executor or of a step: what the run was started with. */
  given: givenSchema.optional(),
  questions: z.array(questionSchema),
  /** The decisions that it takes, each with what it will do. */
  decisions: z.array(
    z.object({ decision: z.enum(['approve', 'reject', 'modify']), effect: textSchema }),
  ),
  round: z.number().nullable(),
  approvers: z.array(z.string()),
  openedAt: timeSchema,
  deadline: timeSchema.nullable(),
});

const workflowSchema = z.object({
  id: z.string(),
  path: z.string(),
  revision: z.string(),
  name: z.string(),
  description: z.string(),
  form: z.enum(['chain', 'fan_out']).nullable(),
  status: z.enum(['ready', 'draft', 'invalid']),
  concurrency: z.number(),
  schedule: z
    .object({
      cron: z.string(),
      timeZone: z.string().optional(),
      on: z.boolean(),
      nextAt: timeSchema.nullable(),
      /** Why it would start no run, or none for one of its projects. */
      obstacles: z.array(textSchema).default([]),
    })
    .nullable(),
  /** The projects that its file names. */
  projects: z.array(z.string()).default([]),
  /** It uses `{{project}}`, so no run starts without one. */
  usesProject: z.boolean().default(false),
  inputs: z.array(inputSchema).default([]),
  /** The first 40. */
  steps: z.array(plannedStepSchema),
  stepCount: z.number(),
  editable: z.boolean(),
  /** False too if it names something that is hidden from the viewer. */
  deletable: z.boolean(),
  diagnostics: z.array(diagnosticSchema),
  /** The newest unfinished run, else the newest; with 40 steps around those at work. */
  latest: runSummarySchema.extend({ steps: z.array(stepSchema) }).nullable(),
  /** Its last 30 finished runs, oldest first. */
  outcomes: z.array(
    z.object({
      run: z.string(),
      status: runStatusSchema,
      partial: z.boolean(),
      rejected: z.boolean().optional(),
      at: timeSchema.nullable(),
      durationMs: z.number().nullable(),
    }),
  ),
});

/** `?workflow=` filters `runs`, which is paged. */
export const ambientSchema = z.object({
  workflows: z.array(workflowSchema),
  runs: z.array(runSummarySchema),
  /** The newest 25 runs that are held back in this copy of the brain. */
  held: z.array(runSummarySchema).default([]),
  /** The newest 25 runs that have a `waitsUntil`. */
  delayed: z.array(runSummarySchema).default([]),
  /** The newest 25 runs that wait because the server has no worker and no agent takes their step. */
  withoutWorker: z
    .array(
      z.object({
        id: z.string(),
        title: z.string(),
        workflow: z.string(),
        since: timeSchema,
        /** The built-in agents to turn on, where that is all that the run needs. */
        switches: z.array(z.string()).default([]),
      }),
    )
    .default([]),
  page: pageSchema,
  /** Those that are open, oldest first; then the last few that are not. */
  interactions: z.array(interactionSchema),
  agents: z.array(z.object({ id: z.string(), description: textSchema, on: z.boolean() })),
  /** The brain's projects, and those that have a folder on this machine. */
  projects: z.array(z.object({ name: z.string(), hasRepository: z.boolean() })).default([]),
  canSwitch: z.boolean(),
  canStart: z.boolean(),
  diagnostics: z.array(diagnosticSchema),
});

export const windowSchema = z.object({
  kept: z.array(z.number()),
  keptCount: z.number(),
  condensed: z.number(),
  tokens: z.number(),
  budget: z.number(),
});

const memoryEntrySchema = z.object({
  seq: z.number(),
  at: timeSchema,
  type: memoryTypeSchema,
  step: z.number().nullable(),
  by: z.string().nullable(),
  text: textSchema,
  payload: z.unknown().optional(),
  /** The payload is stored beside the log. `?entry=<seq>` gives that entry alone, with it. */
  payloadBytes: z.number().optional(),
  /** On a spawn: what its packet held. `kept` has the newest 200 of `keptCount`. */
  window: windowSchema.optional(),
  locked: z.boolean(),
});

const guidanceSchema = memoryEntrySchema
  .pick({ seq: true, at: true, step: true, by: true })
  .extend({
    text: z.string(),
    interrupt: z.boolean(),
    /** `undelivered` once no worker can read it any more. */
    state: z.enum(['waiting', 'read', 'undelivered']),
  });

/** `memory` is paged, newest first, and `?step=` filters it. `steps` is paged by `?stepOffset=`. */
export const runSchema = runSummarySchema.extend({
  form: z.enum(['chain', 'fan_out']).nullable(),
  steps: z.array(stepSchema),
  stepPage: pageSchema,
  /** It is among `withoutWorker` of the board. */
  needsWorker: z.boolean().optional(),
  /** As in `withoutWorker`. */
  switches: z.array(z.string()).optional(),
  /** Where a worker has reported a cost. */
  usage: z.object({ costUsd: z.number() }).optional(),
  /** Its worker has answered, and reported no cost. */
  uncounted: z.object({ hasBudget: z.boolean() }).optional(),
  /** Who was billed for the latest attempt. For the person who serves the brain. */
  payer: payerSchema.optional(),
  /** The newest 50 pieces, oldest first. Only what the viewer could read in `memory`. */
  guidance: z.array(guidanceSchema).default([]),
  /** The ids of its workers' sessions, oldest first. For the person who serves the brain. */
  sessions: z.array(z.object({ id: z.string(), step: z.number() })).default([]),
  ...runBranchSchema.shape,
  ...runProofSchema.shape,
  /** Absent for a workflow's run, and where the task is not the viewer's to see. */
  job: jobSchema.optional(),
  /** Absent when it has neither inputs nor project, or when they are not the viewer's to see. */
  given: givenSchema.optional(),
  /** The viewer may send `run.again`. */
  canRepeat: z.boolean().default(false),
  memory: z.array(memoryEntrySchema),
  page: pageSchema,
  interactions: z.array(interactionSchema),
  diagnostics: z.array(diagnosticSchema),
});

/** The agents that could be given a step of a run that the viewer starts. */
export const stepAgentsSchema = z.object({
  agents: z.array(
    z.object({
      id: z.string(),
      builtIn: z.boolean(),
      /** As its file says, such as `draft` or `retired`. */
      status: z.string().nullable(),
    }),
  ),
});

export type Ambient = z.infer<typeof ambientSchema>;
export type WorkflowView = z.infer<typeof workflowSchema>;
export type PlannedStep = z.infer<typeof plannedStepSchema>;
export type StepView = z.infer<typeof stepSchema>;
export type RunSummary = z.infer<typeof runSummarySchema>;
export type RunView = z.infer<typeof runSchema>;
export type MemoryEntry = z.infer<typeof memoryEntrySchema>;
export type InteractionView = z.infer<typeof interactionSchema>;

export type StepAgent = z.infer<typeof stepAgentsSchema>['agents'][number];
