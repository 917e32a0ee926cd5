import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import type { Presence } from '@/lib/brain/live';
import { faultCode } from '@/server/system/faults';

const STATUSES = { busy: 'working', waiting: 'waiting', idle: 'idle' } as const;

const recordSchema = z.object({
  pid: z.number().int().positive().optional(),
  sessionId: z.string(),
  status: z.enum(['busy', 'waiting', 'idle']),
  waitingFor: z.string().max(100).optional(),
  statusUpdatedAt: z.number().optional(),
});

/** Claude Code keeps a file for each running session in `sessions`, beside its `projects` folder. */
export function runningFolder(transcripts: string): string | undefined {
  return path.basename(transcripts) === 'projects'
    ? path.join(transcripts, '..', 'sessions')
    : undefined;
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return faultCode(error) === 'EPERM';
  }
}

function readRecord(file: string) {
  try {
    return recordSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    // It is being written, or is in a format that is newer than this.
    return undefined;
  }
}

/**
 * The status of each session, given what was known before. A session whose process has gone has
 * ended, even if it was killed and left its file behind.
 */
export function readRunning(
  folder: string,
  known: ReadonlyMap<string, Presence>,
  now: number,
): Map<string, Presence> {
  let names: string[] = [];
  try {
    names = readdirSync(folder).filter((name) => /^\d+\.json$/.test(name));
  } catch {
    // Older versions of Claude Code have no such folder.
  }
  const records = names.map((name) => ({
    pid: parseInt(name),
    record: readRecord(path.join(folder, name)),
  }));
  const found = new Map(known);
  const gone = records.every(({ record }) => record)
    ? [...known].filter(([, { running }]) => running)
    : [];
  for (const [id] of gone) found.set(id, { status: 'ended', at: now });
  for (const { pid, record } of records) {
    if (!record || !isAlive(record.pid ?? pid)) continue;
    const { sessionId, waitingFor, statusUpdatedAt } = record;
    const [status, before] = [STATUSES[record.status], known.get(sessionId)];
    const at = statusUpdatedAt ?? (before?.status === status ? before.at : now);
    found.set(sessionId, { status, waitingFor, running: true, at });
  }
  return found;
}
