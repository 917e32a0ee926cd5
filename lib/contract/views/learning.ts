import { z } from 'zod';
import { ruleDraftSchema } from '../actions/rules';
import {
  diagnosticSchema,
  pageSchema,
  textSchema,
  timeSchema,
  uncountedPageSchema,
} from '../common';
import { diffSchema, effectSchema } from '../write';
import { measuredBootSchema } from './sessions';
import { trialSummarySchema } from './trials';

export const proposalStatusSchema = z.enum(['pending', 'approved', 'rejected', 'expired', 'stale']);

export type ProposalStatus = z.infer<typeof proposalStatusSchema>;

const summarySchema = z.object({
  id: z.string(),
  status: proposalStatusSchema,
  revision: z.string(),
  /** An exact edit, prose alone, or an entry for a soul's journal. */
  kind: z.enum(['edit', 'prose', 'soul']),
  pattern: textSchema,
  /** A principal, `pattern-scribe`, or null for a file that another program wrote. */
  by: z.string().nullable(),
  file: z.string().nullable(),
  createdAt: timeSchema,
  /** Null when the file's expiry cannot be read. */
  expiresAt: timeSchema.nullable(),
  canDecide: z.boolean(),
  decision: z
    .object({
      by: z.string().nullable(),
      at: timeSchema.nullable(),
      note: z.string().nullable(),
      /** What an approval really did. */
      applied: z.enum(['edit', 'modified', 'todo', 'soul']).nullable(),
    })
    .nullable(),
});

/** `?status=` (`open` is pending and stale; `decided` is the rest), `?kind=`, `?q=`. Paged. */
export const proposalsSchema = z.object({
  proposals: z.array(summarySchema),
  page: uncountedPageSchema,
  counts: z.record(proposalStatusSchema, z.number()),
  scribe: z.object({
    on: z.boolean(),
    canSet: z.boolean(),
    thresholds: z.object({ pattern: z.number(), escalation: z.number(), error: z.number() }),
  }),
});

const soulEntrySchema = z.object({
  kind: z.string(),
  date: z.string(),
  context: z.string(),
  description: z.string(),
  impact: z.string(),
});

export const soulSchema = z.object({
  /** Markdown. Null when the agent has no soul file, or it has no such section. */
  core: z.string().nullable(),
  /** The soul file. Null when the agent has only a journal. */
  path: z.string().nullable(),
  journal: z.string(),
  /** The newest 100, newest first. */
  entries: z.array(soulEntrySchema),
});

export const soulSummarySchema = z.object({
  agent: z.string(),
  /** How many its journal has. */
  entries: z.number(),
  /** An agent of BYAN's, which has a card but is not in `agents/` or in the graph. */
  outside: z.boolean(),
});

export const proposalSchema = summarySchema.extend({
  trigger: z.string().nullable(),
  observed: textSchema.nullable(),
  /** The change, in prose. */
  change: textSchema.nullable(),
  evidence: z.array(
    z.object({
      text: textSchema,
      run: z.string().optional(),
      path: z.string().optional(),
      line: z.number().optional(),
    }),
  ),
  /** What the host said that led to it. Each opens at `turn` of its session, or of its job's `run`. */
  quotes: z.array(
    z.object({
      session: z.string().nullable(),
      run: z.string().optional(),
      text: z.string(),
      turn: z.number(),
      at: timeSchema,
      /** The text is a command that they denied with no words. */
      isDeniedCommand: z.boolean().optional(),
    }),
  ),
  /** For a proposal with quotes: what `proposal.word` has given. */
  wording: z
    .object({
      canAsk: z.boolean(),
      run: z.string().optional(),
      /** Given where the local model words it, for want of a worker. */
      local: z.object({ isAsked: z.boolean(), trouble: textSchema.optional() }).optional(),
      isUnderWay: z.boolean(),
      suggestion: z.object({ text: z.string(), quote: z.string() }).optional(),
    })
    .optional(),
  diffs: z.array(diffSchema),
  effects: z.array(effectSchema),
  /** Why no edit of its file can be applied by the viewer: a kernel file, a protocol… */
  blocked: textSchema.nullable(),
  /** Why it cannot be approved as it is, though it could be modified. */
  problem: textSchema.nullable(),
  /** What Modify starts from: the proposed text if there is one that fits, else the file's. */
  content: z.string().nullable(),
  /** For a proposal of a rule, which is modified by its fields and has no `content`. */
  rule: ruleDraftSchema.optional(),
  /** Stale, and the two edits do not clash. */
  canRebase: z.boolean(),
  soul: soulEntrySchema
    .extend({
      agent: z.string(),
      session: z.string(),
      contradicts: textSchema.nullable(),
      core: z.string().nullable(),
    })
    .nullable(),
  /** Its latest, for the person who serves the brain. */
  trial: trialSummarySchema.optional(),
  /** The approval, in the history. */
  historyChange: z.string().nullable(),
  /** That approval was undone. */
  undone: z.boolean(),
  diagnostics: z.array(diagnosticSchema),
});

const beforeAndSince = <Side extends z.ZodType>(side: Side) =>
  z.object({ before: side, since: side }).nullable();

/** The viewer's own, and nobody else's. Paged. Each `day` is in `?timeZone=`, or the server's. */
export const bactSchema = z.object({
  entries: z.array(
    z.object({
      date: z.string(),
      day: z.string(),
      type: z.string(),
      pattern: textSchema,
      approved_by: z.string(),
      applied_to: z.string(),
      /** As stored. Earlier releases wrote `improved`, `unchanged` or `worse` from one `run`: a hint, and no evidence. */
      outcome: z.string().nullable(),
      /** For a change to a manifest, if the viewer gets live sessions. */
      boot: z
        .object({
          session: z.string(),
          before: measuredBootSchema.nullable(),
          after: measuredBootSchema.nullable(),
          /** The sessions are the example brain's invented ones. */
          examples: z.boolean(),
        })
        .nullable(),
      /** Each is null where there is none, and for all but the person who serves the brain. */
      evidence: z.object({
        trial: trialSummarySchema.nullable(),
        /** The record of the rule that the change added, if that says what breaks it. */
        rule: beforeAndSince(z.object({ sessions: z.number(), broken: z.number() })),
        /** In how many runs the failure that it addressed was seen. */
        recurrence: beforeAndSince(z.object({ times: z.number(), runs: z.number() })),
        /** Of the nearest runs that it applies to. */
        passes: beforeAndSince(z.object({ passed: z.number(), runs: z.number() })),
      }),
      /** Why it looks harmful, while it stands. */
      harm: textSchema.nullable(),
      rule: z.string().nullable(),
      run: z.string().nullable(),
      workflow: z.string().nullable(),
      proposal: z.string().nullable(),
      /** For `history.undo`. */
      change: z.string().nullable(),
      undone: z.boolean(),
    }),
  ),
  page: pageSchema,
  /** False in a fork link. */
  showsEvidence: z.boolean(),
  /** The entries, but for those that were undone. */
  cycles: z.number(),
  /** The running total, oldest first. */
  days: z.array(z.object({ day: z.string(), cycles: z.number() })),
  milestones: z.array(z.object({ cycles: z.number(), date: z.string(), day: z.string() })),
  nextMilestone: z.number(),
  diagnostics: z.array(diagnosticSchema),
});

export type Proposals = z.infer<typeof proposalsSchema>;
export type ProposalSummary = z.infer<typeof summarySchema>;
export type ProposalView = z.infer<typeof proposalSchema>;
export type SoulView = z.infer<typeof soulSchema>;
export type SoulSummary = z.infer<typeof soulSummarySchema>;
export type Bact = z.infer<typeof bactSchema>;
