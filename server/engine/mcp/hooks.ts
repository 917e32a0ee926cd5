import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { z } from 'zod';
import { HOOK_METHOD, HOOK_WAIT_METHOD, hookSchema, hookWaitSchema } from '@/lib/contract/hook';
import type { Principal } from '@/lib/contract/principal';
import type { LiveBrain } from '../live-brain';

const hookRequest = z.object({ method: z.literal(HOOK_METHOD), params: hookSchema });
const waitRequest = z.object({ method: z.literal(HOOK_WAIT_METHOD), params: hookWaitSchema });

/** Requests of their own, and not tools: no model should be offered them, and they write nothing. */
export function serveHooks(server: Server, brain: LiveBrain, { kind, readOnly }: Principal): void {
  if (kind !== 'agent' || readOnly) return;
  server.setRequestHandler(hookRequest, ({ params }) => brain.sessions.hooks.take(brain, params));
  server.setRequestHandler(waitRequest, ({ params }) => brain.sessions.hooks.requests.wait(params));
}
