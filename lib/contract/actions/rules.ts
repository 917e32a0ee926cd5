import { z } from 'zod';
import { limits } from '../limits';
import { action } from './action';

const optional = (length: number) => z.string().trim().max(length).optional();

export const ruleDraftSchema = z.object({
  text: z
    .string()
    .trim()
    .min(1)
    .max(limits.ruleLength)
    .describe('The rule. It is written as one line.'),
  project: optional(200).describe('Only for this project.'),
  agent: optional(200).describe('Only for this agent.'),
  brokenBy: optional(200).describe('The start of a command that breaks it. It is never run.'),
  brokenByEdit: optional(200).describe('A pattern of paths whose edit breaks it, as in dist/**.'),
});

export type RuleDraft = z.infer<typeof ruleDraftSchema>;

export const ruleActions = [
  action('rule.create', ruleDraftSchema.shape),
  action('rule.remove', { id: z.string() }),
] as const;
