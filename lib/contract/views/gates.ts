import { z } from 'zod';
import { diagnosticSchema } from '../common';
import { zoneSchema } from './graph';

/** What a tier lists itself, names of things that do not exist included; or everything. */
const ownSchema = z.union([z.literal('*'), z.array(z.string())]);

const tierSchema = z.object({
  id: z.string(),
  description: z.string(),
  extends: z.string().nullable(),
  /** These four are resolved: inherited values and `*` are filled in. */
  coachLevel: z.string().nullable(),
  distillation: z.boolean(),
  agents: z.array(z.string()),
  sessions: z.array(z.string()),
  /** Not given to a fork. */
  own: z.object({ agents: ownSchema, sessions: ownSchema }).optional(),
  /** For each name that a lower tier grants, that tier. Not given to a fork. */
  inherited: z
    .object({
      agents: z.record(z.string(), z.string()),
      sessions: z.record(z.string(), z.string()),
    })
    .optional(),
});

export const gatesSchema = z.object({
  revision: z.string(),
  /** The active tier. Null in a brain with no tiers. */
  tier: z.string().nullable(),
  editable: z.boolean(),
  /** Lowest first. A fork gets its own tier alone. */
  tiers: z.array(tierSchema),
  /** In CORTEX 3, in place of tiers. A fork gets the active one alone. */
  postures: z.array(
    z.object({
      id: z.string(),
      sessions: ownSchema,
      kernelWrite: z.boolean(),
      active: z.boolean(),
    }),
  ),
  /** The rows of the matrix. A fork gets those that its tier unlocks. */
  agents: z.array(z.object({ id: z.string(), zone: zoneSchema })),
  sessions: z.array(z.object({ id: z.string(), exists: z.boolean() })),
  diagnostics: z.array(diagnosticSchema),
});

export type Gates = z.infer<typeof gatesSchema>;
export type TierView = z.infer<typeof tierSchema>;
