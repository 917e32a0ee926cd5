import { isDeepStrictEqual } from 'node:util';
import { batch, computed, signal, type ReadonlySignal } from '@preact/signals-core';
import type { Brain } from '@/lib/brain/brain';
import type { LiveSessions, Presence } from '@/lib/brain/live';
import type { Hook, HookAnswer } from '@/lib/contract/hook';
import { ASKING_TOOLS } from '@/lib/contract/question-tool';
import { REFLECTION_REMINDER, shouldReflect } from '@/lib/features/live/reflection';
import { Places } from '../transcripts/places';
import { factsOf } from '../transcripts/tool-facts';
import { askedAction } from './asked-action';
import { HookMemory } from './hook-memory';
import { PermissionRequests, type OpenRequest } from './permission-requests';
import { mergePresence, statusAfter } from './presence';

const KEPT_SESSIONS = 500;

interface Heard extends Presence {
  /** The files of the brain that it has read. */
  reads: Set<string>;
}

/** Adds what Claude Code's hooks say to what its transcripts do. It never touches the brain. */
export class HookSource {
  readonly data: ReadonlySignal<LiveSessions>;
  readonly requests: PermissionRequests;
  private readonly sessions = signal(new Map<string, Heard>());
  private readonly memory: HookMemory;
  private readonly places: Places;
  private readonly unsubscribe: () => void;

  constructor(
    root: string,
    store: string,
    private readonly transcripts: ReadonlySignal<LiveSessions>,
    private readonly now: () => number,
  ) {
    this.places = new Places(root);
    this.memory = new HookMemory(store);
    this.requests = new PermissionRequests(now);
    this.data = computed(() => {
      const [read, requests] = [transcripts.value, this.requests.open.value];
      const presence = mergePresence(read.presence, this.sessions.value, requests);
      return { ...read, requests, presence, windows: this.memory.windows.value };
    });
    this.unsubscribe = transcripts.subscribe(() => this.endAnswered());
  }

  take(brain: Brain, hook: Hook): HookAnswer {
    const at = Math.min(hook.fired_at ?? Infinity, this.now());
    return batch(() => {
      if (hook.model && hook.context_window)
        this.memory.noteWindow(hook.model, hook.context_window.context_window_size);
      this.note(hook, at);
      this.requests.end(
        (each) => each.session === hook.session_id && each.at <= at && this.settles(hook, each),
      );
      if (hook.hook_event_name === 'PermissionRequest') return this.ask(brain, hook, at);
      return { output: hook.hook_event_name === 'Stop' ? this.remind(brain, hook) : {} };
    });
  }

  close(): void {
    this.unsubscribe();
    this.requests.releaseAll();
  }

  private note(hook: Hook, at: number): void {
    const { session_id: id, tool_name: name, tool_input: input = {} } = hook;
    const [status, before] = [statusAfter(hook), this.sessions.peek().get(id)];
    if (!status) return;
    const reads = before?.reads ?? new Set();
    if (hook.hook_event_name === 'PostToolUse' && name) {
      const { action, effect } = factsOf({ name, input }, hook.cwd, this.places);
      if (effect === 'reads')
        for (const path of action.paths) if (!path.startsWith('/')) reads.add(path);
    }
    if (before && before.at > at) return;
    const others = [...this.sessions.peek()].filter(([each]) => each !== id).slice(-KEPT_SESSIONS);
    this.sessions.value = new Map(others).set(id, { ...status, at, reads });
  }

  /** Whether this event shows that the request no longer waits. No event names the request itself. */
  private settles(hook: Hook, { subagent, action }: OpenRequest): boolean {
    const event = hook.hook_event_name;
    if (event === 'SessionEnd') return true;
    if (hook.agent_id !== subagent) return false;
    if (['PostToolUse', 'PostToolUseFailure'].includes(event)) {
      const done = askedAction(hook, this.places).action;
      return ASKING_TOOLS.includes(done.tool)
        ? done.tool === action.tool
        : isDeepStrictEqual(done, action);
    }
    // In English: names of events.
    return ['UserPromptSubmit', 'Stop', 'StopFailure', 'SubagentStop'].includes(event);
  }

  /** No hook fires when the terminal answers, but the session's own file stops saying "waiting". */
  private endAnswered(): void {
    this.requests.end(({ session, at }) => {
      const read = this.transcripts.peek().presence.get(session);
      return read !== undefined && read.status !== 'waiting' && read.at > at;
    });
  }

  private ask(brain: Brain, hook: Hook, at: number): HookAnswer {
    const { session_id: session, agent_id: subagent, tool_name: tool = '' } = hook;
    const { status, at: heardAt = 0 } = this.sessions.peek().get(session) ?? {};
    // The end of its turn has overtaken it.
    if (heardAt > at && (status === 'ended' || (status === 'idle' && !subagent)))
      return { output: {} };
    const held = brain.host().settings.answerPermissions && !ASKING_TOOLS.includes(tool);
    const answer = this.requests.add({
      session,
      subagent,
      at,
      held,
      ...askedAction(hook, this.places),
    });
    this.endAnswered();
    return answer;
  }

  private remind(brain: Brain, { session_id: id, stop_hook_active: again }: Hook) {
    const due = !again && shouldReflect(brain, id, this.sessions.peek().get(id)?.reads ?? []);
    return due && this.memory.noteReminded(id)
      ? { decision: 'block', reason: REFLECTION_REMINDER }
      : {};
  }
}
