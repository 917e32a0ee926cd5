import type { Hook } from '@/lib/contract/hook';
import { say, type Text } from '@/lib/contract/message';
import type { LiveStatus } from '@/lib/contract/views/live';

/** What an event says of its session's status, if anything. */
export function statusAfter(hook: Hook): { status: LiveStatus; waitingFor?: Text } | undefined {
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
        return { status: 'waiting', waitingFor: say('engine.tool-question-answer') };
  }
  return undefined;
}
