import { z } from 'zod';
import { storedTextSchema } from '@/lib/contract/stored-messages';
import type { Span } from './outside';

/** One line of the audit log. Versions are ids of blobs in the history repository. */
export const changeRecordSchema = z.object({
  version: z.literal(1),
  id: z.string(),
  by: z.string(),
  at: z.string(),
  action: z.string(),
  summary: storedTextSchema,
  files: z.array(
    z.object({
      path: z.string(),
      before: z.string().nullable(),
      after: z.string().nullable(),
      /** The stored name of `FileEdit.privileged`. An undo leaves such a file alone. */
      declared: z.boolean().optional(),
    }),
  ),
  /** The logs that it appended to. */
  logs: z.array(z.string()),
  /** The machine file is secret and never copied, so a tier change keeps only these. */
  tier: z.object({ path: z.string(), from: z.string(), to: z.string() }).optional(),
  undoes: z.string().optional(),
  retry: z.object({ key: z.string(), request: z.string(), result: z.unknown() }).optional(),
});

export type ChangeRecord = z.infer<typeof changeRecordSchema>;
export type ChangedFile = ChangeRecord['files'][number];

/** A change must have one from each list. */
export interface ChangeFilter {
  author?: string[];
  action?: string[];
  path?: string[];
  /** Found in its paths, or its summary in any language. Hidden words count, so check what shows. */
  words?: string[][];
  /** Spares the reading of a change with no such file. It is passed over where there are `words`. */
  hasPath?(path: string): unknown;
}

/** Newest first. If there may be earlier ones, they are before `rest`. */
export interface ChangePart {
  changes: ChangeRecord[];
  rest?: number;
}

/** The writes that changed a file outside the ledgers. */
export interface ChangeLog {
  /** In percent, during a first reading of the log. Until that ends, the other reads wait. */
  indexing(): { done: number; total: number } | undefined;
  authors(): string[];
  /** At most `size` changes. Behind the gate, a part may be empty and still have a `rest`. */
  part(filter: ChangeFilter, size: number, before?: number): ChangePart;
  /** Newest first. Unlike the others, it does not wait for a first reading of the log to end. */
  within(span: Span, hasPath?: (path: string) => unknown): ChangeRecord[];
  find(id: string): ChangeRecord | undefined;
  undoneBy(id: string): string | undefined;
  /** Throws a refusal if the history repository has lost it. */
  version(blob: string): Buffer;
  /**
   * For a long walk through the past. It may stop the computation to let others be served, and run
   * it again, so the caller must remember what it has worked out.
   */
  giveWay(): void;
}
