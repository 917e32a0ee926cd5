import { z } from 'zod';
import { extractSchema, progressFields } from '../actions/proactive';
import { pageSchema, textSchema, tierLimitSchema, timeSchema } from '../common';

const jobSchema = z.object({
  id: z.string(),
  status: z.enum(['running', 'succeeded', 'failed', 'cancelled']),
  model: z.string(),
  startedAt: timeSchema,
  ...progressFields,
  notes: z.number(),
  current: z.string().nullable(),
  error: textSchema.nullable(),
});

/** `notes` is paged, and `?q=` searches it. A note's text is in `files/{path}`. */
export const distillationSchema = z.object({
  locked: tierLimitSchema,
  enabled: z.boolean(),
  /** `ollamaModel` of the settings. */
  model: z.string(),
  /** What `ambient/config.yml` names, where that is another model. It is not used. */
  formerModel: z.string().nullable().default(null),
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
  /** Tasks on offer whose memory does not fit the window, with the records that are left out. */
  packets: z
    .array(
      z.object({
        id: z.string(),
        task: z.string(),
        records: z.array(z.object({ seq: z.number(), text: z.string() })),
      }),
    )
    .default([]),
  job: z
    .object({
      id: z.string(),
      model: z.string(),
      extract: z.array(extractSchema),
      /** By fingerprint, the byte up to which a transcript is distilled. */
      distilled: z.record(z.string(), z.number()),
      /** Of the transcripts: the one that live sessions come from. */
      folder: z.string().nullable(),
    })
    .nullable(),
});

export type Distillation = z.infer<typeof distillationSchema>;
export type DistillationJob = z.infer<typeof jobSchema>;
export type ModelAgenda = z.infer<typeof modelAgendaSchema>;
