import { z } from 'zod';
import { pageSchema, textSchema, timeSchema } from '../common';

const holderSchema = z.object({
  id: z.string(),
  story: z.string().nullable(),
  /** `unknown` is the holder of a lock that is no claim. */
  standing: z.enum(['active', 'stale', 'ended', 'unknown']),
  expiresAt: timeSchema.nullable(),
  /** The files that it locks now. One that is hidden from the viewer has an alias. */
  locks: z.array(z.string()),
  /** This viewer may send `claim.release` for it. */
  canRelease: z.boolean(),
});

const waitSchema = z.object({
  /** The active claim that waits, and its story. */
  claim: z.string(),
  story: z.string().nullable(),
  holder: holderSchema.pick({ id: true, standing: true }),
  /** `said` is from `workspace/live-states.md`. */
  /** All of this in a sentence. */
  text: textSchema,
  cause: z.enum(['lock', 'overlap', 'signal', 'said']),
  /** The locked file, or the scope that the two share. */
  holds: z.string().nullable(),
});

export const waitsSchema = z.object({
  /** At most 200, those whose holder is not active first. */
  waits: z.array(waitSchema),
  /** The stale claims, and the ended ones that left a lock. Those that hold others up come first. Paged. */
  abandoned: z.array(holderSchema),
  page: pageSchema,
  /** The one named by `?holder=`. */
  asked: holderSchema.nullable(),
});

export type WaitView = z.infer<typeof waitSchema>;
export type HolderView = z.infer<typeof holderSchema>;
