import path from 'node:path';
import { z } from 'zod';
import { say, type Text } from '@/lib/contract/message';
import type { LiveStatus } from '@/lib/contract/views/live';
import { faultCode } from '@/server/system/faults';
import { entriesIn, readJson } from '@/server/system/read-file';

/** With `shell`, the turn has ended and a command still runs in the background. */
const STATUSES = new Map<unknown, LiveStatus>([
  ['busy', 'working'],
  ['waiting', 'waiting'],
  ['idle', 'idle'],
  ['shell', 'idle'],
]);

// In English: Claude Code's own words. Those that are not known here are shown as they are.
const AWAITED = new Map<unknown, Text>([['permission prompt', say('engine.a-permission')]]);

const recordSchema = z.object({
  pid: z.number().int().positive().optional(),
  sessionId: z.string(),
  status: z.string().optional(),
  waitingFor: z.string().max(100).optional().catch(undefined),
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

/** A killed session leaves its file behind. While a file is being written, only its `pid` is known. */
export function processesIn(folder: string) {
  // Older versions of Claude Code have no such folder.
  return entriesIn(folder)
    .filter(({ name }) => /^\d+\.json$/.test(name))
    .map(({ name }) => {
      const record = readJson(path.join(folder, name), recordSchema);
      const pid = record?.pid ?? parseInt(name);
      return {
        pid,
        alive: isAlive(pid),
        session: record?.sessionId,
        status: STATUSES.get(record?.status),
        waitingFor: AWAITED.get(record?.waitingFor) ?? record?.waitingFor,
        since: record?.statusUpdatedAt,
      };
    });
}
