import type { PermissionRequest, Presence } from '@/lib/brain/live';
import type { Hook } from '@/lib/contract/hook';
import { say } from '@/lib/contract/message';

/** What an event says of its session's status, if anything. */
export function statusAfter(hook: Hook): Omit<Presence, 'at'> | undefined {
  switch (hook.hook_event_name) {
    case 'SessionStart':
      return hook.source === 'compact' ? undefined : { status: 'idle' };
    case 'UserPromptSubmit':
    case 'PreToolUse':
    case 'PostToolUse':
    case 'PostToolUseFailure':
    // While its request is open the session waits, and it is at work again once that is over.
    case 'PermissionRequest':
      return { status: 'working' };
    case 'Stop':
    case 'StopFailure':
      return { status: 'idle' };
    case 'SessionEnd':
      return { status: 'ended' };
    case 'Notification':
      if (hook.notification_type === 'idle_prompt') return { status: 'idle' };
      if (hook.notification_type === 'permission_prompt')
        return { status: 'waiting', waitingFor: say('engine.a-permission') };
      if (hook.notification_type === 'elicitation_dialog')
        return { status: 'waiting', waitingFor: say('engine.answer-tools-question') };
  }
  return undefined;
}

/**
 * The file of a running session counts for more than its hooks, since no hook fires when a person
 * interrupts a turn. Hooks know sooner that it has ended, and what it waits for.
 */
export function mergePresence(
  files: ReadonlyMap<string, Presence>,
  hooks: ReadonlyMap<string, Presence>,
  requests: readonly PermissionRequest[],
): Map<string, Presence> {
  const merged = new Map(files);
  for (const [id, heard] of hooks) {
    const read = files.get(id);
    if (!read || (heard.at >= read.at && (!read.running || heard.status === 'ended')))
      merged.set(id, heard);
  }
  for (const { session, at, action } of requests) {
    const waitingFor = say('engine.permission-to-use', { tool: action.tool });
    merged.set(session, {
      status: 'waiting',
      waitingFor,
      at,
      running: files.get(session)?.running,
    });
  }
  return merged;
}
