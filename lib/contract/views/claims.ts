import { z } from 'zod';
import { diagnosticSchema, pageSchema, timeSchema } from '../common';

/** A block of `workspace/live-states.md`. */
const liveStateSchema = z.object({
  /** Its claim's. */
  id: z.string(),
  project: z.string().nullable(),
  doing: z.string().nullable(),
  status: z.enum(['progressing', 'blocked', 'closed']),
  needs: z.string().nullable(),
  /** The ids of the sessions that it holds up. */
  blocking: z.array(z.string()),
  updatedAt: timeSchema.nullable(),
});

/** From `live-states.md`, and the tables `circuit_breaker`, `sessions` and `agent_loads`. */
export const recordedSchema = z.object({
  /** It says so, or its circuit breaker has tripped. */
  blocked: z.boolean(),
  said: liveStateSchema.nullable(),
  /** In a row. */
  failures: z.number(),
  lastFailureAt: timeSchema.nullable(),
  tokens: z.number().nullable(),
  contextPeakPercent: z.number().nullable(),
  commits: z.number().nullable(),
  agents: z.array(z.string()),
});

const claimSchema = z.object({
  id: z.string(),
  /** As stored: open, waiting_human, paused, stale, closed or failed. */
  status: z.string(),
  /** Marked stale, or open past its expiry. */
  stale: z.boolean(),
  /** Neither ended nor stale. */
  active: z.boolean(),
  kind: z.string().nullable(),
  scope: z.array(z.string()),
  /** Part of the claim is hidden from the viewer; show one locked block in its place. */
  locked: z.boolean(),
  agent: z.string().nullable(),
  project: z.string().nullable(),
  story: z.string().nullable(),
  parent: z.string().nullable(),
  openedAt: timeSchema.nullable(),
  closedAt: timeSchema.nullable(),
  expiresAt: timeSchema.nullable(),
  /** Ids of the active claims whose scope contains this one's, or lies in it. At most 20. */
  overlaps: z.array(z.string()),
  /** Ids of the claims that it waits for. `brain://waits` says why. At most 20. */
  blockedBy: z.array(z.string()).default([]),
  source: z.enum(['database', 'file']),
  /** Absent when the brain holds nothing else on its session. */
  recorded: recordedSchema.optional(),
});

const noteSchema = z.object({
  /** Null when the file does not exist. */
  path: z.string().nullable(),
  content: z.string(),
  updatedAt: timeSchema.nullable(),
});

export const stateSchema = z.object({
  /** Those that await a person, the other active ones, the stale, then the ended; newest first within each. */
  claims: z.array(claimSchema),
  page: pageSchema,
  /** The 20 claims that opened or ended last, whatever the page. Newest first. */
  recent: z.array(
    claimSchema
      .pick({ id: true, status: true, story: true, scope: true })
      .extend({ ended: z.boolean(), at: timeSchema.nullable() }),
  ),
  totals: z.object({ active: z.number(), stale: z.number(), overlapping: z.number() }),
  /** The id of the newest active claim, one with no parent if there is any. */
  activeSession: z.string().nullable(),
  locks: z.array(
    z.object({
      /** Null when the file is hidden from the viewer. */
      path: z.string().nullable(),
      holder: z.string(),
      expiresAt: timeSchema.nullable(),
      expired: z.boolean(),
    }),
  ),
  /** Pending signals. */
  signals: z.array(
    z.object({
      id: z.string(),
      from: z.string(),
      to: z.string(),
      type: z.string(),
      payload: z.string().nullable(),
      createdAt: timeSchema.nullable(),
    }),
  ),
  /** Those that are not closed and whose claim has not ended, the blocked first. */
  liveStates: z.array(liveStateSchema).default([]),
  now: noteSchema,
  focus: noteSchema,
  /** The database cannot be read now, so its claims, locks and signals are the last that were. */
  stale: z.boolean().default(false),
  /** Unreadable claim files, and why the database cannot be read. */
  diagnostics: z.array(diagnosticSchema),
});

export type State = z.infer<typeof stateSchema>;
export type ClaimView = z.infer<typeof claimSchema>;

export type LiveState = z.infer<typeof liveStateSchema>;
export type Recorded = z.infer<typeof recordedSchema>;
