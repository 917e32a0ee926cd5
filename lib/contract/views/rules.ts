import { z } from 'zod';
import { timeSchema } from '../common';

/** `broken` counts sessions, however often each broke the rule. */
const tallySchema = z.object({ sessions: z.number(), broken: z.number() });

export const ruleRecordSchema = z.object({
  before: tallySchema,
  since: tallySchema,
  /** The latest sessions that broke it since it was made, and whether each had loaded it. */
  breaches: z.array(z.object({ session: z.string(), at: timeSchema, loaded: z.boolean() })),
});

/** The record is the host's alone. */
const ruleSchema = ruleRecordSchema.partial().extend({
  id: z.string(),
  text: z.string(),
  path: z.string(),
  project: z.string().optional(),
  agent: z.string().optional(),
  brokenBy: z.string().optional(),
  brokenByEdit: z.string().optional(),
  /** Null for a line that was written by hand. */
  createdAt: timeSchema.nullable(),
  tokens: z.number(),
  canRemove: z.boolean(),
});

/** Newest first. `?agent=` keeps those of one agent. */
export const rulesSchema = z.object({
  rules: z.array(ruleSchema),
  canCreate: z.boolean(),
  /** The viewer may make a rule for an agent. */
  canCreateForAgent: z.boolean(),
  /** The records count the example brain's invented sessions. */
  examples: z.boolean(),
});

export type RuleRecord = z.infer<typeof ruleRecordSchema>;
export type RuleView = z.infer<typeof ruleSchema>;
