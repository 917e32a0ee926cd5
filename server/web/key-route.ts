import type { IncomingMessage, ServerResponse } from 'node:http';
import { z } from 'zod';
import type { AgentKey } from '@/lib/contract/agent-key';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { Principal } from '@/lib/contract/principal';
import { readJson, requireMethod, sendJson } from './respond';

export type IssueKey = (name: string) => Promise<AgentKey>;

const bodySchema = z.object({ name: z.string() });

/** `caller` is asked once the body is in, since a link may be revoked while it arrives. */
export async function handleKeyRequest(
  request: IncomingMessage,
  response: ServerResponse,
  caller: () => Principal,
  issueKey?: IssueKey,
) {
  requireMethod(request, 'POST');
  const body = bodySchema.safeParse(await readJson(request));
  const { kind, readOnly } = caller();
  if (kind !== 'owner' || readOnly) {
    throw new Refusal('forbidden', say('web.agent-key-owner-only'));
  }
  if (!body.success) throw new Refusal('invalid', say('web.agent-name-required'));
  if (!issueKey) {
    throw new Refusal('unavailable', say('web.remote-engine-key'));
  }
  const issued = await issueKey(body.data.name);
  response.setHeader('cache-control', 'no-store');
  sendJson(response, 200, { ok: true, ...issued });
}
