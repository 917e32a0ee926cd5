import { existsSync, readFileSync, renameSync } from 'node:fs';
import { attempt, describeFault } from '../../faults';
import { writeJson } from '../../stored-json';
import type { DigestState } from './digester';
import { packState, type FileRecord } from './file-record';

const VERSION = 2;

type Position = Pick<FileRecord, 'size' | 'modifiedAt' | 'offset' | 'mark'>;
type Stored =
  | { version: typeof VERSION; files: [string, FileRecord][] }
  | { version: 1; files: [string, Position & { state: DigestState }][] };

function recordsIn(stored: Stored): Map<string, FileRecord> | undefined {
  if (stored.version === VERSION) return new Map(stored.files);
  if (stored.version !== 1) return undefined;
  return new Map(
    stored.files.map(([file, { state, ...position }]) => [
      file,
      { ...position, ...packState(state) },
    ]),
  );
}

/**
 * The digests, by the transcript's absolute path. For a file that still exists this is only a
 * cache. For one that Claude Code has cleaned up, it is the only record left.
 */
export function loadDigests(file: string): Map<string, FileRecord> {
  const records = attempt(() => recordsIn(JSON.parse(readFileSync(file, 'utf8')) as Stored));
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
    writeJson(file, { version: VERSION, files: [...records] });
  } catch (error) {
    console.error(
      `cosmos: The index of sessions could not be saved, because ${describeFault(error)}.`,
    );
  }
}
