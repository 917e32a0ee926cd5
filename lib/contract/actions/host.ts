import { z } from 'zod';
import { givenRulesSchema } from '../project-rules';
import {
  botTokenSchema,
  folderSchema,
  languageSchema,
  modelNameSchema,
  ollamaUrlSchema,
  projectNameSchema,
} from '../settings';
import { workerNameSchema } from '../worker';
import { action } from './action';

/** For the person who serves the brain. They change this machine's side, and no file of the brain. */
export const hostActions = [
  action('settings.set', {
    follow: z.boolean().optional().describe("Follow Claude Code's transcripts."),
    transcriptsFolder: folderSchema.nullable().optional().describe("Null: Claude Code's own."),
    worker: workerNameSchema
      .nullable()
      .optional()
      .describe('The usual one, by its name in brain://settings. Null: none.'),
    otherWorkers: z.array(workerNameSchema).max(20).optional(),
    ollama: ollamaUrlSchema.nullable().optional().describe('Its address. Null turns it off.'),
    ollamaModel: modelNameSchema.optional(),
    embeddingModel: modelNameSchema.optional(),
    telegram: z
      .object({
        token: botTokenSchema.optional(),
        chatId: z.number().int(),
        language: languageSchema.optional(),
      })
      .nullable()
      .optional()
      .describe('Without a token, the saved one stays. Null turns it off and forgets the token.'),
    answerPermissions: z.boolean().optional().describe('Let permission.answer be used.'),
    agentsSearchSessions: z
      .boolean()
      .optional()
      .describe('Let agents find what was said in sessions and jobs.'),
    hideFirstSteps: z.boolean().optional().describe('Dismiss the checklist on Today.'),
    project: z
      .object({
        name: projectNameSchema,
        folder: folderSchema.nullable().optional(),
        ...givenRulesSchema.shape,
      })
      .optional()
      .describe(
        "Sets the folder of a project's git repository, and how it is run. A null folder forgets both.",
      ),
  }),
  action('permission.answer', {
    id: z.string().describe('Of an entry of `requests` in brain://live.'),
    decision: z.enum(['allow', 'deny']),
    answers: z
      .record(z.string(), z.string().max(10_000))
      .optional()
      .describe(
        'To allow a request that has `questions`: by the text of each, the label of an option, several joined by ", ", or your own words.',
      ),
    note: z
      .string()
      .trim()
      .max(10_000)
      .optional()
      .describe('With deny: what the model is told, such as what to change in its plan.'),
  }),
  action('live.forget', {
    id: z
      .string()
      .optional()
      .describe('Of the session to remove for good. Its transcript is left alone.'),
    all: z.literal(true).optional().describe('In place of id: every session.'),
  }),
] as const;
