import { z } from 'zod';
import { givenRulesSchema, projectTestResultSchema, reviewerSchema } from '../project-rules';
import { choreKindSchema, choreOutcomeSchema } from '../proof';
import { commitSchema } from '../work';
import { action } from './action';

const run = z.string();
const commit = commitSchema.describe("The branch's tip, as it was reviewed.");

/** What becomes of a run's branch. The runner does each, and brain://runs/{id} tells the outcome. */
export const jobActions = [
  action('run.check', { run }).describe(
    "Commits the edits in the run's folder, and runs the project's check again.",
  ),
  action('run.land', {
    run,
    commit,
    message: z.string().trim().min(1).max(10_000).optional(),
    force: z.boolean().optional().describe('Land although the checks have not passed.'),
  }).describe('Approves an open review, and lands the work as one commit.'),
  action('run.push', { run, commit }).describe(
    "Approves an open review, and pushes the run's branch for a pull request.",
  ),
  action('run.revert', { run }).describe('Takes a landing back with a new commit.'),
  action('run.consult', { run, commit: commit.optional(), ...reviewerSchema.shape }).describe(
    'Has another worker or model read the work in review. See brain://opinions/{id}.',
  ),
  action('run.report', {
    run,
    seq: z.number().int(),
    kind: choreKindSchema,
    outcome: choreOutcomeSchema,
  }),
  action('project.test', { project: z.string(), ...givenRulesSchema.shape }).describe(
    "Tries a project's commands, or these, in a fresh work tree. See brain://settings.",
  ),
  action('project.tested', {
    project: z.string(),
    askedAt: z.number(),
    result: projectTestResultSchema,
  }),
] as const;
