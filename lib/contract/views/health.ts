import { z } from 'zod';
import { bootModes } from '../actions/constitution';
import { diagnosticSchema, pageSchema, sizeSchema, textSchema, timeSchema } from '../common';
import { actionSchema } from '../write';

const findingSchema = diagnosticSchema.extend({
  /** What `health.accept` takes. It outlasts a change of wording or of line. Only for the owner. */
  id: z.string().optional(),
  /** Where to fix it. `release` is the review of releasing the claim `id`. */
  place: z
    .object({
      kind: z.enum(['agent', 'session', 'gates', 'workflow', 'run', 'state', 'release', 'file']),
      id: z.string(),
    })
    .optional(),
  /** A mechanical fix that the viewer may make. A dry run of it gives the diff. */
  fix: z.object({ label: textSchema, action: actionSchema }).optional(),
  /** A missing note that the viewer may create. */
  create: z.string().optional(),
  /** What to do outside Cosmos, with the command or the line to copy. */
  onDisk: z.object({ text: textSchema, copy: z.string().optional() }).optional(),
  /** The viewer sees it and cannot mend it, so it raises no alert for them. */
  forOwner: z.boolean().optional(),
  /** The owner accepted it. If it has got `worse` since, it is open again. Only for the owner. */
  acceptance: z.object({ reason: z.string(), at: timeSchema, worse: z.boolean() }).optional(),
});

export type Finding = z.infer<typeof findingSchema>;

const groupSchema = z.object({
  code: z.string(),
  title: textSchema,
  why: textSchema,
  severity: diagnosticSchema.shape.severity,
  count: z.number(),
});

/**
 * `?code=` filters `findings`, which is ranked and paged (1,000 by default). An error is a failure.
 * Accepted findings count nowhere but in `accepted`, and `?accepted=1` lists them in place of the rest.
 */
export const healthSchema = z.object({
  halted: z.boolean(),
  status: z.enum(['healthy', 'warnings', 'failures', 'halted']),
  alwaysLines: z.number(),
  always: z.object({
    target: z.number(),
    limit: z.number(),
    /** Largest first. What is hidden from the viewer is one entry, with a null path. */
    files: z.array(z.object({ path: z.string().nullable(), lines: z.number() })),
    /** For each manifest: the lines that the Builder counts, and how many of them count here too. */
    sessions: z.array(z.object({ id: z.string(), lines: z.number(), always: z.number() })),
  }),
  layer0: z.object({ version: z.string().nullable(), problem: textSchema.nullable() }),
  drift: z.object({ hasManifest: z.boolean(), count: z.number() }),
  coldStarts: z.object({
    passed: z.number(),
    failed: z.number(),
    lastPassed: z.boolean().nullable(),
  }),
  /** The boot toggles in force. A fork gets none. */
  toggles: z.array(z.object({ name: z.string(), value: z.string() })),
  suspended: z.array(z.object({ agent: z.string(), at: timeSchema, canClear: z.boolean() })),
  /** One for each code, the one that matters most first. */
  groups: z.array(groupSchema),
  /** The same for the accepted findings. Only for the owner. */
  accepted: z.array(groupSchema).default([]),
  canAccept: z.boolean().default(false),
  findings: z.array(findingSchema),
  page: pageSchema,
});

export type Health = z.infer<typeof healthSchema>;

/** `brain://boot?session=&project=&level=`, and the data of `brain_boot`. It holds no content. */
export const bootSchema = z.object({
  requested: z.enum(bootModes),
  mode: z.enum(bootModes),
  /** Why `mode` is below `requested`. */
  degradedBecause: textSchema.nullable(),
  session: z.string().nullable(),
  tier: z.string().nullable(),
  project: z.string().nullable(),
  warnings: z.array(textSchema),
  /** In loading order. What the viewer may not see is folded into one "CORTEX core" entry of L0. */
  entries: z.array(
    sizeSchema.extend({ layer: z.string(), path: z.string(), missing: z.boolean() }),
  ),
  /** Of the manifest's entries: at FULL, the footprint meter's figure. */
  total: sizeSchema,
  /** The constitution and now.md, where the manifest does not list them. */
  always: sizeSchema,
});

export type Boot = z.infer<typeof bootSchema>;
