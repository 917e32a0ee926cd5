import { z } from 'zod';
import { chainFormSchema, ruleFormSchema } from '../oversight';
import { sentMessagesSchema, signalSchema } from '../packet';
import {
  MODEL_NAME,
  payerSchema,
  permissionSchema,
  waitCauseSchema,
  workerNameSchema,
} from '../worker';
import { action } from './action';
import { revisionSchema } from './editing';

const run = z.string();
const task = z.string();
const token = z.number().int().describe('The fencing token that came with the task or question.');
const note = z.string().max(10_000);
const step = z.number().int().min(0).describe("The step's index in the run's view.");

export const MOST_PROJECTS = 100;

const index = z
  .number()
  .int()
  .min(0)
  .optional()
  .describe('In brain://oversight. Omitted: a new one.');

export const ambientActions = [
  action('run.start', {
    workflow: z.string().optional(),
    inputs: z.record(z.string(), z.string()).optional().describe('Text, by declared name.'),
    project: z.string().min(1).max(200).optional(),
    task: note.trim().min(1).optional(),
    todo: z
      .object({
        path: z.string(),
        line: z.number().int().min(1),
        revision: z.string().optional(),
      })
      .optional(),
    agent: z.string().min(1).max(200).optional(),
    model: z.string().regex(MODEL_NAME).optional(),
    worker: workerNameSchema.optional(),
    session: z.string().optional().describe('A followed session, whose next message is task.'),
    ask: z.boolean().optional().describe('task is a question, answered from the brain.'),
    noRepository: z.boolean().optional().describe('A job of a project that is not code.'),
    again: z.boolean().optional().describe('Give a to-do that another job has already.'),
  }).describe('Starts a workflow, or a job: give it a task or a todo in place of a workflow.'),
  action('run.again', { run }).describe(
    'Starts a new run with the inputs and project of one that has ended.',
  ),
  action('run.carry', { from: workerNameSchema, to: workerNameSchema }).describe(
    'Gives all that waits for one worker’s usage limit to another worker.',
  ),
  action('run.pause', { run }),
  action('run.resume', { run }),
  action('run.cancel', { run }).describe('Final: it cannot be resumed or retried.'),
  action('run.takeover', { run, cancel: z.boolean().optional() }),
  action('run.retry', { run, step: step.optional() }).describe(
    'Without a step: every step that failed.',
  ),
  action('run.intervene', {
    run,
    step: step.optional(),
    note: note.trim().min(1),
    interrupt: z.boolean().optional().describe("Stop the worker's current tool first."),
  }).describe(
    'Puts guidance into a live run. On a job that is in review or has ended, it is a follow-up.',
  ),
  action('task.claim', {
    agent: z.string().optional().describe('The agent to work as. Omitted: any task.'),
    leaseSeconds: z.number().gt(0).max(86_400).optional().describe('Default 600.'),
    task: task.optional().describe('This task alone.'),
  }),
  action('task.signal', {
    task,
    token,
    signal: signalSchema,
    payload: z
      .record(z.string(), z.unknown())
      .describe(
        'RETURN: result. ERROR, BLOCKED_ON, CHECKPOINT: context. ESCALATE: options. HANDOFF: context and decision.',
      ),
    to: z
      .string()
      .optional()
      .describe("For HANDOFF: who gets this task's memory. Default: the next step's agent."),
    messages: sentMessagesSchema.describe('For the runner.'),
  }),
  action('task.release', { task, token }).describe('Gives a task back undone.'),
  action('task.begin', {
    task,
    token,
    conversation: z.string(),
    anew: z.boolean().optional(),
    worker: z.string().optional(),
    payer: payerSchema.optional(),
  }),
  action('task.spend', {
    task,
    token,
    costUsd: z.number().min(0),
    denied: z.array(z.string()).optional(),
    payer: payerSchema.optional(),
  }),
  action('task.name', { task, token, conversation: z.string().max(500) }),
  action('task.read', { task, token, guidance: z.number() }),
  action('task.wait', { task, token, cause: waitCauseSchema, until: z.number().optional() }),
  action('task.ask', { task, token, permission: permissionSchema.optional() }),
  action('task.summarize', {
    task,
    covers: z.array(z.number().int()).max(100),
    summary: note.min(1).optional(),
    error: note.optional(),
    messages: sentMessagesSchema,
  }).describe('For the runner alone.'),
  action('interaction.acknowledge', { id: z.string(), token }),
  action('interaction.answer', {
    id: z.string(),
    token,
    decision: z.enum(['approve', 'reject', 'modify']),
    always: z
      .boolean()
      .optional()
      .describe("With approve, adds a permission's command to the project's allow."),
    note: note.optional(),
    answers: z
      .record(z.string(), z.union([note, z.number(), z.boolean()]))
      .optional()
      .describe('By question id.'),
    feedback: z
      .array(
        z.object({
          severity: z.enum(['required', 'suggested']),
          comment: note.min(1),
          path: z.string().min(1).max(4096).optional().describe('A file of the diff.'),
          line: z.number().int().min(1).optional().describe('In that file as it is now.'),
          removed: z
            .boolean()
            .optional()
            .describe('The line was removed, so it counts in the old file.'),
        }),
      )
      .max(100)
      .optional()
      .describe('For a review. A note alone counts as required.'),
  }),
  action('ambient.switch', {
    kind: z.enum(['agent', 'schedule']),
    id: z.string(),
    on: z.boolean(),
  }),
  action('ambient.tick', {}).describe('Applies the deadlines that are due, as every write does.'),
  action('note.append', { path: z.string().describe('todo/<name>.md'), text: note.min(1) }),
  action('oversight.rule', {
    index,
    rule: ruleFormSchema.nullable(),
    revision: revisionSchema,
  }).describe('Adds or changes an approval rule. Null removes it.'),
  action('oversight.chain', {
    index,
    chain: chainFormSchema.nullable(),
    revision: revisionSchema,
  }).describe('Adds or changes an escalation chain. Null removes it.'),
  action('workflow.schedule', {
    workflow: z.string(),
    revision: revisionSchema,
    schedule: z
      .object({
        cron: z.string().trim().min(1).max(200),
        timeZone: z.string().min(1).max(100).optional().describe("Omitted: the server's."),
        projects: z.array(z.string().min(1).max(200)).max(MOST_PROJECTS).optional(),
        on: z.boolean().optional(),
      })
      .nullable()
      .describe('Null removes it. Omitted projects and switch stay as they are.'),
  }),
  action('workflow.delete', { workflow: z.string(), revision: revisionSchema }),
] as const;
