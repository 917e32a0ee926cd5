import { z } from 'zod';
import { diagnosticSchema, pageSchema, sizeSchema, textSchema } from '../common';

/** A whole file or one section of it, with its own size. `countOnce` adds these up. */
const pieceSchema = sizeSchema.extend({ file: z.string(), start: z.number(), end: z.number() });

export type Piece = z.infer<typeof pieceSchema>;

/** The section that can be loaded in place of a whole file. */
const fileSummarySchema = z.object({ anchor: z.string(), piece: pieceSchema });

export type Summary = z.infer<typeof fileSummarySchema>;

/** Its size is what it adds to this boot: nothing if it is not loaded, or loaded already. */
const entrySchema = sizeSchema.extend({
  /** As written in the manifest; "CORTEX core" for the locked block. */
  path: z.string(),
  /** The one entry of L0: all of L0, with every entry of any layer that the viewer cannot see. */
  locked: z.boolean(),
  missing: z.boolean(),
  loaded: z.boolean(),
  /** Null when it is missing, locked or has an unfilled placeholder. */
  piece: pieceSchema.nullable(),
  summary: fileSummarySchema.nullish(),
  /** An L2 `template` can be removed or replaced but not moved; a fallback loads in its place. */
  role: z.enum(['item', 'template', 'fallback']),
  /** It cannot be moved, replaced or removed: it is L0, or comes with the programme. */
  fixed: z.boolean(),
  flags: z.array(
    z.object({
      code: z.enum([
        'missing_file',
        'broken_anchor',
        'duplicate',
        'agent_not_in_tier',
        'placeholder',
      ]),
      message: textSchema,
      /** The missing note, if the viewer may create it. */
      create: z.string().optional(),
    }),
  ),
});

const totalSchema = sizeSchema.extend({ percent: z.number() });

const thresholdSchema = z.object({
  percent: z.number(),
  /** `session` and `all_sessions` are set in profil/session-footprint.md. */
  source: z.enum(['session', 'all_sessions', 'manifest', 'default']),
});

const summarySchema = z.object({
  id: z.string(),
  path: z.string(),
  /** It comes with the programme, so it can be added to but not renamed, copied or deleted. */
  shipped: z.boolean(),
  /** False too if it loads a file that is hidden from the viewer, whose entry would go with it. */
  deletable: z.boolean(),
  /** The file that an edit goes to, which `revision` is of: the manifest, or a shipped one's complement. */
  editPath: z.string(),
  revision: z.string(),
  description: z.string(),
  tierRequired: z.string().nullable(),
  /** The simulated tier does not unlock this session. */
  locked: z.boolean(),
  total: totalSchema,
  threshold: thresholdSchema,
});

/** `setting` is in profil/session-footprint.md. `reported` is what Claude Code's sessions say. */
const windowSourceSchema = z.enum(['setting', 'reported', 'default']);

export type WindowSource = z.infer<typeof windowSourceSchema>;

/** How much the context grew while sessions booted: the median, and the range. */
export const measuredBootSchema = z.object({
  sessions: z.number(),
  tokens: z.number(),
  least: z.number(),
  most: z.number(),
});

export type MeasuredBoot = z.infer<typeof measuredBootSchema>;

const measuredFileSchema = z.object({
  /** "CORTEX core" stands for the locked block, and for every file that the viewer may not read. */
  path: z.string(),
  listed: z.boolean(),
  /** In how many sessions it was read; in how many during the boot; and in how many also edited. */
  readIn: z.number(),
  bootIn: z.number(),
  editedIn: z.number(),
  /** Only one project's sessions have a reason to read it. */
  ofProject: z.boolean(),
  /** For a file that is not listed and could be: what a draft needs to add it. */
  add: z
    .object({ piece: pieceSchema, summary: fileSummarySchema.nullable(), notInTier: z.boolean() })
    .nullable(),
  /** For a listed file that no session read: its entries, if all of them can be removed. */
  remove: z.array(z.object({ layer: z.string(), path: z.string() })),
});

export type MeasuredFile = z.infer<typeof measuredFileSchema>;

/** What the latest 200 sessions of one type did, by their transcripts. */
const measuredSchema = z.object({
  sessions: z.number(),
  /** Of those, how many started after the manifest last changed. */
  sinceEdit: z.number(),
  /** Of those, how many loaded a listed file as they booted. */
  readers: z.number(),
  following: z.boolean(),
  /** The sessions are the example brain's invented ones. */
  examples: z.boolean(),
  indexing: z.boolean(),
  /** Of the sessions that started after the manifest last changed, and of those before. */
  boot: measuredBootSchema.nullable(),
  bootBefore: measuredBootSchema.nullable(),
  /** The listed files in loading order, then up to 100 others of the brain, the most read first. */
  files: z.array(measuredFileSchema),
});

export type Measured = z.infer<typeof measuredSchema>;

/** What is being simulated: `?tier=` (default: the active one) and `?project=`. */
const simulationSchema = z.object({
  tier: z.string().nullable(),
  project: z.string().nullable(),
  projects: z.array(z.string()),
  contextWindow: z.number(),
  windowSource: windowSourceSchema,
  /** In the list: sessions can be created. For one session: its entries can be edited. */
  editable: z.boolean(),
  canSetThreshold: z.boolean(),
});

export const sessionsSchema = simulationSchema.extend({
  sessions: z.array(
    summarySchema.extend({
      /** Tokens by layer. */
      layers: z.record(z.string(), z.number()),
      problems: z.number(),
    }),
  ),
});

export const sessionSchema = summarySchema.extend({
  ...simulationSchema.shape,
  /** In loading order: L0, L1, an `L1_<tier>` for each tier above the lowest (empty or not), L2. */
  layers: z.record(z.string(), z.array(entrySchema)),
  /** The layers that the simulated tier loads. */
  loadedLayers: z.array(z.string()),
  /** Best first. Each is a `replace` edit, or a `remove` when `with` is null. */
  savings: z.array(
    z.object({
      layer: z.string(),
      path: z.string(),
      with: z.string().nullable(),
      piece: pieceSchema.nullable(),
      tokens: z.number(),
      text: textSchema,
    }),
  ),
  diagnostics: z.array(diagnosticSchema),
  /** The lines that Health counts as always loaded, and how many of them are in `total`. */
  always: z.object({ lines: z.number(), listed: z.number() }),
  /** Absent for a viewer who gets no live sessions. */
  measured: measuredSchema.optional(),
});

/** `brain://library?q=&offset=&limit=&tier=`: what the viewer can put in a manifest. */
export const librarySchema = z.object({
  files: z.array(
    z.object({
      path: z.string(),
      piece: pieceSchema,
      summary: fileSummarySchema.nullish(),
      /** A kernel file: the owner gets its size and no sections. */
      sizeOnly: z.boolean(),
      /** An agent that `?tier=` lacks. */
      notInTier: z.boolean(),
      sections: z.array(
        z.object({ anchor: z.string(), title: z.string(), level: z.number(), piece: pieceSchema }),
      ),
    }),
  ),
  page: pageSchema,
});

export type Sessions = z.infer<typeof sessionsSchema>;
export type SessionView = z.infer<typeof sessionSchema>;
export type SessionEntry = z.infer<typeof entrySchema>;
export type Threshold = z.infer<typeof thresholdSchema>;
export type Library = z.infer<typeof librarySchema>;
