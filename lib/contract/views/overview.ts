import { z } from 'zod';
import { textSchema } from '../common';
import { standingSchema } from './graph';

/** What the shell shows on every page. */
export const overviewSchema = z.object({
  name: textSchema,
  version: z.string().nullable(),
  /** Which generation of CORTEX the brain is laid out as. */
  generation: z.enum(['0.9', '3']),
  example: z.boolean(),
  principal: z.string(),
  view: z.enum(['owner', 'fork', 'agent']),
  /** Why an owner's link shows the fork view, when it does. */
  viewReason: textSchema.nullable(),
  readOnly: z.boolean(),
  /** Why the brain is halted, with the remedy. While it is, every write is refused. */
  halted: textSchema.nullable(),
  /** Against the stock engine: when it was last read, and what has gone wrong since. */
  stock: z.object({ readAt: z.string().nullable(), problem: textSchema.nullable() }).optional(),
  /** While old records are first read, in files. Lists and totals are incomplete until then. */
  indexing: z.object({ done: z.number(), total: z.number() }).optional(),
  /** Null in a brain with no tiers. */
  tier: z.string().nullable(),
  /** Lowest first. */
  tiers: z.array(z.string()),
  /** Whether this viewer gets `brain://live`. Absent from an engine that has no such view. */
  liveSessions: z.boolean().optional(),
  /** The draft and retired agents, so that any panel can mark them. Absent when there is none. */
  standings: z.record(z.string(), standingSchema).optional(),
  /** What needs attention, by panel, for the rail. */
  counts: z.record(z.string(), z.number()),
});

export type Overview = z.infer<typeof overviewSchema>;
