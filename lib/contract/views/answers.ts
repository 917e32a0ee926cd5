import { z } from 'zod';
import { timeSchema } from '../common';
import { workerSchema } from '../worker';

/** What the constitution has an agent say when it does not know. */
export const NOTHING_FOUND = 'INFORMATION MANQUANTE';

const citationSchema = z.object({
  /** `withheld`: the viewer may not read the source, so nothing else is said of it. */
  state: z.enum(['checked', 'not-found', 'withheld']),
  quote: z.string().optional(),
  title: z.string().optional(),
  path: z.string().optional(),
  line: z.number().optional(),
  session: z.string().optional(),
  /** In place of `session`, for what was said in a job. */
  run: z.string().optional(),
  turn: z.number().optional(),
});

const answerSchema = z.object({
  seq: z.number(),
  at: timeSchema,
  /** The question, or the follow-up, that it answers. */
  question: z.string(),
  /** Markdown, in which [1] is the first citation. It is the worker's word. */
  text: z.string(),
  /** `cited`: at least one citation is checked. `nothing`: it says that nothing was found. */
  support: z.enum(['cited', 'nothing', 'unsupported']),
  citations: z.array(citationSchema),
});

/** `brain://answers?run=`: for the person who serves the brain. */
export const answersSchema = z.object({
  /** Those that are on and can be kept to reading, the usual one first. */
  workers: z.array(workerSchema),
  /** Of that run, oldest first. */
  answers: z.array(answerSchema),
});

export type Citation = z.infer<typeof citationSchema>;
export type Answer = z.infer<typeof answerSchema>;
