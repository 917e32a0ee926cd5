import { oncePer } from '@/lib/brain/derive';
import type { TranscriptDigest } from '@/lib/brain/live';
import { isWorkerPrompt } from '@/lib/contract/worker-prompt';
import type { DigestState } from './digester';

type Files = Pick<TranscriptDigest, 'reads' | 'edits'>;

/**
 * What is known of one transcript file, as it is stored and as it passes between threads. Most of
 * it is needed for few sessions, and stays JSON until it is.
 */
export interface FileRecord {
  size: number;
  modifiedAt: number;
  /** How far it has been read. */
  offset: number;
  /** A hash of the bytes just before `offset`, which tells a file that grew from one that was replaced. */
  mark: string;
  summary: Omit<TranscriptDigest, keyof Files>;
  /** The files that it read and edited, as JSON. */
  files: string;
  /** What the digester needs to go on from `offset`, as JSON. */
  carried: string;
}

export function packState({ digest: { reads, edits, ...summary }, ...carried }: DigestState) {
  return { summary, files: JSON.stringify({ reads, edits }), carried: JSON.stringify(carried) };
}

/** A copy, which the digester may change. */
export function unpackState({ summary, files, carried }: FileRecord): DigestState {
  const digest = { ...structuredClone(summary), ...(JSON.parse(files) as Files) };
  return { ...(JSON.parse(carried) as Omit<DigestState, 'digest'>), digest };
}

class ParsedOnUse implements Files {
  readonly #record: FileRecord;
  #files: Files | undefined;

  constructor(record: FileRecord) {
    this.#record = record;
  }

  get reads() {
    return (this.#files ??= JSON.parse(this.#record.files) as Files).reads;
  }

  get edits() {
    return (this.#files ??= JSON.parse(this.#record.files) as Files).edits;
  }
}

/** The same object for as long as the record stands, so that what is derived from it is kept. */
export const digestOf = oncePer((record: FileRecord): TranscriptDigest =>
  Object.assign(new ParsedOnUse(record), record.summary, {
    byWorker: isWorkerPrompt(record.summary.topic),
  }),
);
