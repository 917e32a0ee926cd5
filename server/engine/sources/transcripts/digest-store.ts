import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt, describeFault } from '../../faults';
import type { DigestState } from './digester';

const VERSION = 1;

/** How far one transcript file has been read. */
export interface FileRecord {
  size: number;
  modifiedAt: number;
  offset: number;
  /** A hash of the bytes just before `offset`, which tells a file that grew from one that was replaced. */
  mark: string;
  state: DigestState;
}

/**
 * The digests, by the transcript's absolute path. For a file that still exists this is only a
 * cache. For one that Claude Code has cleaned up, it is the only record left.
 */
export function loadDigests(file: string): Map<string, FileRecord> {
  const records = attempt(() => {
    const stored = JSON.parse(readFileSync(file, 'utf8')) as {
      version: number;
      files: [string, FileRecord][];
    };
    return stored.version === VERSION ? new Map(stored.files) : undefined;
  });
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
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const staged = `${file}.${process.pid}`;
    writeFileSync(staged, JSON.stringify({ version: VERSION, files: [...records] }), {
      mode: 0o600,
      flush: true,
    });
    renameSync(staged, file);
  } catch (error) {
    console.error(
      `cosmos: The index of sessions could not be saved, because ${describeFault(error)}.`,
    );
  }
}
