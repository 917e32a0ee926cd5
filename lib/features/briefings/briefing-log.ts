import { z } from 'zod';
import type { Reader, Viewer, Viewpoint } from '@/lib/access/viewer';
import { MINUTE } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import { ledger } from '@/lib/brain/ledger';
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

const lineSchema = z.discriminatedUnion('type', [madeSchema, summarizedSchema, scheduledSchema]);
export type BriefingLine = z.infer<typeof lineSchema>;

/** An owner who now has the fork view does not get back what they were told before. */
const mayReread = (viewer: Viewer, { forFork }: { forFork: boolean }) =>
  forFork || viewer.role !== 'fork';

/** A viewer sees their own lines. Of a briefing that they may not read again, they see the time. */
export const briefingLog = ledger('briefings', lineSchema, ({ viewer }: Viewpoint, lines) => {
  const readable = new Set<string>();
  return lines.flatMap((line): BriefingLine[] => {
    if (line.type === 'summarized') return readable.has(line.id) ? [line] : [];
    if (line.type === 'made') readable.delete(line.id);
    if (line.user !== viewer.id) return [];
    if (line.type === 'scheduled') return [line];
    if (!mayReread(viewer, line)) return [{ ...line, sections: [] }];
    readable.add(line.id);
    return [line];
  });
});

export type StoredBriefing = z.infer<typeof madeSchema> & { summary?: string; error?: Text };

/** Newest first. */
export function briefingsIn(lines: BriefingLine[]): StoredBriefing[] {
  const briefings = new Map<string, StoredBriefing>();
  for (const line of lines) {
    if (line.type === 'scheduled') continue;
    const made = line.type === 'made' ? line : briefings.get(line.id);
    if (made)
      briefings.set(
        line.id,
        line.type === 'made' ? line : { ...made, summary: line.summary, error: line.error },
      );
  }
  return [...briefings.values()].reverse();
}

export const briefingsOf = derive((brain) => briefingsIn(briefingLog.linesOf(brain)));

export function briefingsFor(reader: Reader): StoredBriefing[] {
  return briefingsIn(briefingLog.linesFor(reader)).filter((each) => mayReread(reader.viewer, each));
}

export function awaitsSummary(brain: Brain, { at, summary, error }: StoredBriefing): boolean {
  return (
    brain.services.ollama &&
    summary === undefined &&
    error === undefined &&
    !brain.isPast(at + SUMMARY_WAIT)
  );
}
