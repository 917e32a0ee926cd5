import { existsSync, readFileSync, renameSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { attempt, describeFault } from '@/server/system/faults';
import { writePrivately } from '../../stored-json';
import type { FileRecord } from './file-record';

const VERSION = 1;
const NEWLINE = 0x0a;

/** The first line. Then each file has two, its `files` and its `carried`, which a start does not decode. */
interface Heading {
  version: number;
  /** Of the other lines, so that damage there is found at once too. */
  checksum: number;
  transcripts: { file: string; head: Omit<FileRecord, 'files' | 'carried'> }[];
}

/** The two lines of one transcript. */
class DecodedOnUse {
  readonly #lines: Buffer;

  constructor(lines: Buffer) {
    this.#lines = lines;
  }

  get files() {
    return this.#lines.toString('utf8', 0, this.#lines.indexOf(NEWLINE));
  }

  get carried() {
    return this.#lines.toString('utf8', this.#lines.indexOf(NEWLINE) + 1);
  }
}

function recordsIn(bytes: Buffer): Map<string, FileRecord> | undefined {
  let end = bytes.indexOf(NEWLINE);
  const { version, checksum, transcripts } = JSON.parse(bytes.toString('utf8', 0, end)) as Heading;
  if (version !== VERSION || checksum !== crc32(bytes.subarray(end + 1))) return undefined;
  const records = new Map<string, FileRecord>();
  for (const { file, head } of transcripts) {
    const start = end + 1;
    end = bytes.indexOf(NEWLINE, bytes.indexOf(NEWLINE, start) + 1);
    records.set(file, Object.assign(new DecodedOnUse(bytes.subarray(start, end)), head));
  }
  return records;
}

/**
 * The digests, by the transcript's absolute path. For a file that still exists this is only a
 * cache. For one that Claude Code has cleaned up, it is the only record left.
 */
export function loadDigests(file: string): Map<string, FileRecord> {
  const records = attempt(() => recordsIn(readFileSync(file)));
  if (!records && existsSync(file)) {
    const kept = `${file}.${Date.now()}.unread`;
    attempt(() => renameSync(file, kept));
    console.error(
      `cosmos: The index of sessions is damaged or from a newer Cosmos, and is made again. It is kept as ${kept}.`,
    );
  }
  return records ?? new Map();
}

export function saveDigests(file: string, records: Map<string, FileRecord>): void {
  const transcripts: Heading['transcripts'] = [];
  let rest = '';
  for (const [transcript, { files, carried, ...head }] of records) {
    transcripts.push({ file: transcript, head });
    rest += `${files}\n${carried}\n`;
  }
  const heading: Heading = { version: VERSION, checksum: crc32(rest), transcripts };
  try {
    writePrivately(file, `${JSON.stringify(heading)}\n${rest}`);
  } catch (error) {
    console.error(
      `cosmos: The index of sessions could not be saved, because ${describeFault(error)}.`,
    );
  }
}
