import { z } from 'zod';
import { diagnosticSchema, pageSchema, timeSchema } from '../common';
import { jobStateSchema } from './jobs';
import { runSummarySchema } from './workflows';

const itemSchema = z.object({
  /** From 1. With `path` and `revision`, it is what `todo.set` takes. */
  line: z.number(),
  text: z.string(),
  done: z.boolean(),
});

const todoSchema = itemSchema.extend({
  path: z.string(),
  revision: z.string(),
  editable: z.boolean(),
  state: z.enum(['open', 'started', 'paused', 'done']),
  /** The heading that it stands under. */
  section: z.string().nullable(),
  nested: z.boolean(),
  /** In a backlog: its key, such as `SH-1`. */
  key: z.string().nullable(),
  /** In a backlog: the boxes that say when it is finished. */
  criteria: z.array(itemSchema),
  /** The latest job that was given it. */
  job: z.object({ run: z.string(), state: jobStateSchema }).nullable().default(null),
});

const summarySchema = z.object({
  id: z.string(),
  title: z.string(),
  /** Its note. Null for a project that has only to-dos or a repository. */
  path: z.string().nullable(),
  /** As the note's front matter has it, such as `dev` or `archived`. */
  status: z.string().nullable(),
  summary: z.string().nullable(),
  counts: z.object({ open: z.number(), done: z.number(), activeClaims: z.number() }),
  /** The first to-do that is not done. */
  next: z.string().nullable(),
  /** The last change to its note, its to-dos or its claims. */
  updatedAt: timeSchema.nullable(),
});

/** By id, the archived last. Paged. */
export const projectsSchema = z.object({
  projects: z.array(summarySchema),
  page: pageSchema,
  canCreate: z.boolean(),
});

/** `page` is that of `todos`, which come in the order of their files. */
export const projectSchema = summarySchema.extend({
  /** The note's section on the current state, as Markdown. */
  state: z.string().nullable(),
  todos: z.array(todoSchema),
  page: pageSchema,
  canAdd: z.boolean(),
  /** The latest 10, those that have not ended first. */
  claims: z.array(
    z.object({
      id: z.string(),
      story: z.string().nullable(),
      status: z.string(),
      stale: z.boolean(),
      active: z.boolean(),
      blockedBy: z.array(z.string()).default([]),
      openedAt: timeSchema.nullable(),
    }),
  ),
  /** The latest 10. */
  runs: z.array(
    runSummarySchema.pick({
      id: true,
      title: true,
      workflow: true,
      status: true,
      partial: true,
      rejected: true,
      startedAt: true,
    }),
  ),
  handoff: z
    .object({ path: z.string(), title: z.string(), at: timeSchema.nullable(), content: z.string() })
    .nullable(),
  /** Its files that cannot be read. */
  diagnostics: z.array(diagnosticSchema.omit({ line: true })),
});

export type ProjectSummary = z.infer<typeof summarySchema>;
export type ProjectView = z.infer<typeof projectSchema>;
export type TodoView = z.infer<typeof todoSchema>;
