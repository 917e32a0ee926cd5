import { z } from 'zod';
import type { LongList } from '@/lib/base/lists';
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

/** Who changed what. It is enough to choose changes by, without reading them. */
export interface Outline {
  by: string;
  action: string;
  paths: string[];
  setsTier: boolean;
}

/** Newest first. A change is read when it is reached, so take no more than is needed. */
export type ChangeList = LongList<ChangeRecord>;

/** The writes that changed a file outside the ledgers. */
export interface ChangeLog {
  /** Each stands for one change or more. */
  outlines(): readonly Outline[];
  changes(wanted?: (outline: Outline) => boolean): ChangeList;
  /** Newest first. Unlike the others, it does not wait for a first reading of the log to end. */
  within(span: Span, wanted: (outline: Outline) => boolean): ChangeRecord[];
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
