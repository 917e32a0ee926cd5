import { z } from 'zod';
import { say } from '../message';
import { sentMessagesSchema } from '../packet';
import { failsWith } from '../schema-errors';
import { action } from './action';

export const extractSchema = z.enum(['decisions', 'code_changes', 'todos']);

export type Extract = z.infer<typeof extractSchema>;

export const progressFields = {
  doneBytes: z.number(),
  totalBytes: z.number(),
  transcripts: z.number(),
};

const job = z.string();
const line = z.string().trim().min(1).max(1000);

export const proactiveActions = [
  action('notifications.read', {
    ids: z.array(z.string()).max(1000).optional().describe('Omitted: all of them.'),
  }),
  action('briefing.create', {}),
  action('briefing.schedule', {
    on: z.boolean(),
    time: z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, failsWith(say('contract.time-expected'))),
    timeZone: z.string().max(100).describe('Such as Europe/Paris.'),
  }),
  action('briefing.summarize', {
    briefing: z.string(),
    summary: z.string().max(4000).optional(),
    error: line.optional(),
    messages: sentMessagesSchema,
  }).describe('For the runner.'),
  action('distill.set', {
    enabled: z.boolean().optional(),
    model: z
      .string()
      .regex(/^[\w./:-]{1,100}$/, failsWith(say('contract.model-name-expected')))
      .optional(),
    extract: z.array(extractSchema).min(1).optional(),
  }),
  action('distill.start', {}),
  action('distill.cancel', { job }),
  action('distill.progress', {
    job,
    ...progressFields,
    current: line.optional(),
  }).describe('For the runner.'),
  action('distill.save', {
    job,
    source: line.describe("The transcript's path in its folder."),
    title: line.optional().describe('What the session was about.'),
    fingerprint: z
      .string()
      .regex(/^[0-9a-f]{16,64}$/)
      .describe('Of its first message: the same for a copy, or as it grows.'),
    from: z.number().int().min(0),
    to: z.number().int().min(1).describe('The bytes from `from` to here are now distilled.'),
    items: z.partialRecord(extractSchema, z.array(line).max(1000)),
  }).describe(
    'For the runner. Writes a note if there are any items, and refuses a range that was saved before.',
  ),
  action('distill.finish', { job, error: line.optional(), messages: sentMessagesSchema }).describe(
    'For the runner.',
  ),
] as const;
