import { z } from 'zod';
import { lenient } from './common';

export const HOOK_PATH = '/api/hook';
/** Cosmos's own MCP requests, which carry a hook from the web server to the engine. */
export const HOOK_METHOD = 'cosmos/hook';
export const HOOK_WAIT_METHOD = 'cosmos/hook-wait';

/** Cosmos's hook script cuts each text of a payload to this length. */
export const LONGEST_HOOK_TEXT = 20_000;

const name = z.string().min(1).max(200);

/** What Cosmos uses of a hook's payload. A prompt and a tool's result go no further than this. */
export const hookSchema = z.object({
  session_id: name,
  hook_event_name: name,
  cwd: lenient(z.string().max(4096)),
  agent_id: lenient(name),
  tool_name: lenient(name),
  tool_input: lenient(z.record(z.string(), z.unknown())),
  notification_type: lenient(name),
  source: lenient(name),
  stop_hook_active: lenient(z.boolean()),
  model: lenient(name),
  context_window: lenient(z.object({ context_window_size: z.number().int().positive() })),
  /** Added by Cosmos's own script, since hooks that run in the background can overtake each other. */
  fired_at: lenient(z.number()),
});

export type Hook = z.infer<typeof hookSchema>;

export const hookAnswerSchema = z.object({
  /** For Claude Code, in its own format. Empty means "carry on as you would". */
  output: z.record(z.string(), z.unknown()),
  /** The id of a permission that the owner may yet answer. Wait on it for the output. */
  held: z.string().optional(),
});

export type HookAnswer = z.infer<typeof hookAnswerSchema>;

/** `leave` says that nobody waits for the answer any more. */
export const hookWaitSchema = z.object({ id: z.string(), leave: z.boolean().optional() });

export type HookWait = z.infer<typeof hookWaitSchema>;
