import { z } from 'zod';
import { say } from './message';
import { failsWith } from './schema-errors';

const line = z
  .string()
  .trim()
  .min(1)
  .max(500)
  .regex(/^[^\n\r]*$/, failsWith(say('contract.single-line-required')));
const names = z
  .array(line.regex(/^[^,]*$/, failsWith(say('contract.separate-names-required'))))
  .max(50);
const seconds = z
  .number()
  .positive()
  .max(366 * 86_400);

export const lastActionSchema = z.enum(['ESCALATE', 'SUSPEND', 'EXPIRE', 'REJECT']);
export const ruleKindSchema = z.enum(['authorization', 'clarification', 'review']);

/** A rule of `ambient/authorization-policy.yml`. Null stands for a key that is absent or unreadable. */
export const ruleFormSchema = z.object({
  id: line.nullable().default(null),
  patterns: z.array(line).max(50),
  kind: ruleKindSchema.nullable().default(null),
  priority: z.number().nullable().default(null),
  approvers: names.default([]),
  chain: line.nullable().default(null).describe('An escalation chain, in place of approvers.'),
  seconds: seconds.nullable().default(null),
  onTimeout: lastActionSchema.nullable().default(null),
});

const levelFormSchema = z.object({
  from: z
    .number()
    .int()
    .min(0)
    .nullable()
    .default(null)
    .describe('Its position in the file. Null: new.'),
  approvers: names,
  seconds: seconds.nullable().default(null),
});

/** A chain of `ambient/escalation-chains.yml`. */
export const chainFormSchema = z.object({
  id: line.nullable(),
  levels: z.array(levelFormSchema).max(50),
  exhausted: lastActionSchema.nullable().default(null),
  acknowledgeResets: z.boolean().default(false),
});

export type RuleForm = z.infer<typeof ruleFormSchema>;
export type LevelForm = z.infer<typeof levelFormSchema>;
export type ChainForm = z.infer<typeof chainFormSchema>;
export type LastAction = z.infer<typeof lastActionSchema>;
