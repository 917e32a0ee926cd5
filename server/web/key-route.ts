import type { IncomingMessage, ServerResponse } from 'node:http';
import { z } from 'zod';
import type { AgentKey } from '@/lib/contract/agent-key';
import { Refusal } from '@/lib/contract/errors';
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
    throw new Refusal('forbidden', "Agent keys are the owner's to give. Ask the owner for one.");
  }
  if (!body.success) throw new Refusal('invalid', 'Name the agent: send {"name": "claude"}.');
  if (!issueKey) {
    throw new Refusal(
      'unavailable',
      'The engine is on another machine. Make the key there, with "cosmos link create <name> --role agent".',
    );
  }
  const issued = await issueKey(body.data.name);
  response.setHeader('cache-control', 'no-store');
  sendJson(response, 200, { ok: true, ...issued });
}
