import { z } from 'zod';
import { action } from './action';
import { idSchema, revisionSchema } from './editing';

export const bootModes = ['FULL', 'SEMI+', 'SEMI', 'NO'] as const;

export type BootMode = (typeof bootModes)[number];

const words = z.string().trim().min(1).max(500);

const findings = {
  code: z.string().max(100).describe('Of a group in brain://health.'),
  id: z.string().max(200).optional().describe('Of one finding. Omitted: the whole group.'),
};

export const constitutionActions = [
  action('claim.open', {
    id: idSchema.describe('Such as sess-20260322-1400-work. workspace/<id>/ is then yours alone.'),
    kind: words.describe('The session type.'),
    scope: z
      .union([words, z.array(words).min(1).max(100)])
      .describe('The files or folders that you will work on. In CORTEX 3, one label: work/shop.'),
    zone: z
      .enum(['kernel', 'project', 'personal'])
      .optional()
      .describe('kernel: no other claim may overlap this one.'),
    agent: words.optional(),
    project: words.optional(),
    story: words.optional(),
    parent: words.optional(),
    ttlHours: z
      .number()
      .gt(0)
      .max(168)
      .optional()
      .describe("Default 4, or in CORTEX 3 the session type's."),
    handoffLevel: z.enum(bootModes).optional().describe('The mode that brain_boot reached.'),
  }),
  action('claim.close', {
    id: z.string(),
    coldStartPassed: z
      .boolean()
      .optional()
      .describe('Required at handoff level NO: productive in time?'),
  }),
  action('claim.release', { id: z.string() }).describe('Ends a stale claim, with its locks.'),
  action('claim.handoff', { id: z.string(), to: words }).describe(
    "Lets another agent read this claim's workspace.",
  ),
  action('agent.clear', { agent: z.string() }).describe("Ends an agent's suspension."),
  action('health.fix', { path: z.string(), revision: revisionSchema }).describe(
    "Mends a YAML file's mechanical mistakes, without changing what it means.",
  ),
  action('health.unlock', { path: z.string() }).describe('Deletes the file of an expired lock.'),
  action('health.moveDiffs', {}).describe(
    "Moves projects' diffs out of the brain, to this machine's store.",
  ),
  action('health.accept', { ...findings, reason: words }).describe(
    'Sets findings aside until they get worse.',
  ),
  action('health.restore', findings).describe('Takes an acceptance back.'),
] as const;
