import { z } from 'zod';
import type { Reader } from '@/lib/access/viewer';
import { MINUTE } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import { ledger } from '@/lib/brain/ledger';
import { unfiltered } from '@/lib/brain/unfiltered';
import type { Text } from '@/lib/contract/message';
import { storedTextSchema } from '@/lib/contract/stored-messages';

/** After this long, a briefing stands without a summary. */
const SUMMARY_WAIT = 5 * MINUTE;

const madeSchema = z.object({
  type: z.literal('made'),
  id: z.string(),
  user: z.string(),
  at: z.number(),
  since: z.number(),
  scheduled: z.boolean(),
  /** Whether it was written with the fork's rules. */
  forFork: z.boolean(),
  sections: z.array(
    z.object({
      title: storedTextSchema,
      lines: z.array(storedTextSchema),
      links: z.array(z.string()).optional(),
    }),
  ),
});

const scheduledSchema = z.object({
  type: z.literal('scheduled'),
  user: z.string(),
  on: z.boolean(),
  time: z.string(),
  timeZone: z.string(),
  since: z.number(),
});

const summarizedSchema = z.object({
  type: z.literal('summarized'),
  id: z.string(),
  summary: z.string().optional(),
  error: storedTextSchema.optional(),
});

export const briefingLog = ledger(
  'briefings',
  z.discriminatedUnion('type', [madeSchema, summarizedSchema, scheduledSchema]),
);

export type StoredBriefing = z.infer<typeof madeSchema> & { summary?: string; error?: Text };

/** Newest first. */
export const briefingsOf = derive((brain) => {
  const briefings = new Map<string, StoredBriefing>();
  for (const line of briefingLog.linesOf(brain)) {
    if (line.type === 'scheduled') continue;
    const made = line.type === 'made' ? line : briefings.get(line.id);
    if (made)
      briefings.set(
        line.id,
        line.type === 'made' ? line : { ...made, summary: line.summary, error: line.error },
      );
  }
  return [...briefings.values()].reverse();
});

/** The viewer's own. An owner who now has the fork view does not get back what they were told before. */
export function briefingsFor(reader: Reader): StoredBriefing[] {
  const { brain, viewer } = reader;
  return briefingsOf(unfiltered(brain)).filter(
    ({ user, forFork }) => user === viewer.id && (forFork || viewer.role !== 'fork'),
  );
}

export function awaitsSummary(brain: Brain, { at, summary, error }: StoredBriefing): boolean {
  return (
    brain.services.ollama &&
    summary === undefined &&
    error === undefined &&
    !brain.isPast(at + SUMMARY_WAIT)
  );
}
