import { z } from 'zod';
import { extractSchema } from '../actions/proactive';
import { pageSchema, timeSchema } from './common';

const notificationSchema = z.object({
  id: z.string(),
  kind: z.enum([
    'question',
    'run_failed',
    'run_finished',
    'proposal',
    'proposal_expiring',
    'pattern',
    'health',
    'briefing',
  ]),
  text: z.string(),
  /** Null for a health failure, whose start is not known. */
  at: timeSchema.nullable(),
  /** The page on which to act, such as `/ambient?run=x`. */
  link: z.string(),
  /** A burst is one notification. These are the ids of all that it stands for, its own first. */
  ids: z.array(z.string()),
  /** It awaits a decision, and goes away when that is made. */
  awaits: z.boolean(),
  read: z.boolean(),
});

/** Those that await a decision first, then the newest. At most 100. `?grouped=0` keeps bursts apart. */
export const notificationsSchema = z.object({
  notifications: z.array(notificationSchema),
  unread: z.number(),
});

const briefingSchema = z.object({
  id: z.string(),
  at: timeSchema,
  since: timeSchema,
  /** What happened, what awaits a decision, the focus, the health. Plain text. */
  sections: z.array(z.object({ title: z.string(), lines: z.array(z.string()) })),
  summary: z.string().nullable(),
  summaryError: z.string().nullable(),
  /** A local model is writing the summary. */
  summarizing: z.boolean(),
});

/** Null when it is open to the viewer; otherwise the tier that it needs, in a sentence. */
const lockSchema = z.string().nullable();

/** The viewer's own briefings. Paged. */
export const briefingsSchema = z.object({
  locked: lockSchema,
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
  telegram: z.object({ configured: z.boolean(), locked: lockSchema }),
});

const jobSchema = z.object({
  id: z.string(),
  status: z.enum(['running', 'succeeded', 'failed', 'cancelled']),
  model: z.string(),
  startedAt: timeSchema,
  doneBytes: z.number(),
  totalBytes: z.number(),
  transcripts: z.number(),
  notes: z.number(),
  current: z.string().nullable(),
  error: z.string().nullable(),
});

/** `notes` is paged, and `?q=` searches it. A note's text is in `files/{path}`. */
export const distillationSchema = z.object({
  locked: lockSchema,
  enabled: z.boolean(),
  model: z.string(),
  extract: z.array(extractSchema),
  canSet: z.boolean(),
  /** The flags that the server still needs: `--ollama`, `--transcripts`. */
  missing: z.array(z.string()),
  /** The last ten, newest first. */
  jobs: z.array(jobSchema),
  notes: z.array(
    z.object({ path: z.string(), title: z.string(), at: timeSchema, items: z.number() }),
  ),
  /** Notes are personal, so a fork of someone else's brain can run a job but not read them. */
  notesHidden: z.boolean(),
  page: pageSchema,
});

/** For the runner alone: the work that needs a local model. */
export const modelAgendaSchema = z.object({
  /** Recent briefings with no summary yet, as text. */
  briefings: z.array(z.object({ id: z.string(), text: z.string() })),
  job: z
    .object({
      id: z.string(),
      model: z.string(),
      extract: z.array(extractSchema),
      /** By fingerprint, the byte up to which a transcript is distilled. */
      distilled: z.record(z.string(), z.number()),
    })
    .nullable(),
});

export type Notifications = z.infer<typeof notificationsSchema>;
export type BrainNotification = z.infer<typeof notificationSchema>;
export type Briefings = z.infer<typeof briefingsSchema>;
export type Briefing = z.infer<typeof briefingSchema>;
export type Distillation = z.infer<typeof distillationSchema>;
export type DistillationJob = z.infer<typeof jobSchema>;
export type ModelAgenda = z.infer<typeof modelAgendaSchema>;
