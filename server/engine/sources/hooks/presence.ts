import type { PermissionRequest, Presence } from '@/lib/brain/live';
import { say } from '@/lib/contract/message';

/**
 * The file of a running session counts for more than its hooks, since no hook fires when a person
 * interrupts a turn. Hooks know sooner that it has ended, what it waits for, and that Cosmos
 * has answered it.
 */
export function mergePresence(
  files: ReadonlyMap<string, Presence>,
  hooks: Iterable<[string, Presence & { isAnswer?: boolean }]>,
  requests: readonly PermissionRequest[],
): Map<string, Presence> {
  const merged = new Map(files);
  for (const [id, heard] of hooks) {
    const read = files.get(id);
    const isSooner = heard.status === 'ended' || (heard.isAnswer && read?.status === 'waiting');
    if (!read || (heard.at >= read.at && (!read.running || isSooner))) merged.set(id, heard);
  }
  for (const { session, at, permission } of requests) {
    const waitingFor = say('engine.permission-to-use', { tool: permission.tool });
    merged.set(session, {
      status: 'waiting',
      waitingFor,
      at,
      running: files.get(session)?.running,
    });
  }
  return merged;
}
