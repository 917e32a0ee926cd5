import { z } from 'zod';
import { pageSchema, textSchema, tierLimitSchema, timeSchema } from '../common';

const briefingSchema = z.object({
  id: z.string(),
  at: timeSchema,
  since: timeSchema,
  /** What happened, what awaits a decision, the focus, the health. Plain text. */
  sections: z.array(
    z.object({
      title: textSchema,
      lines: z.array(textSchema),
      /** The page that each line opens, in the same order. */
      links: z.array(z.string()),
    }),
  ),
  summary: z.string().nullable(),
  summaryError: textSchema.nullable(),
  /** A local model is writing the summary. */
  summarizing: z.boolean(),
});

/** The viewer's own briefings. Paged. */
export const briefingsSchema = z.object({
  locked: tierLimitSchema,
  briefings: z.array(briefingSchema),
  page: pageSchema,
  schedule: z.object({
    on: z.boolean(),
    time: z.string(),
    timeZone: z.string().nullable(),
    nextAt: timeSchema.nullable(),
    canSet: z.boolean(),
  }),
  ollama: z.boolean(),
  telegram: z.object({ configured: z.boolean(), locked: tierLimitSchema }),
});

export type Briefings = z.infer<typeof briefingsSchema>;

export type Briefing = z.infer<typeof briefingSchema>;
