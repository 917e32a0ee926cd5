import type { IncomingMessage, ServerResponse } from 'node:http';
import {
  connectRequestSchema,
  type ConnectRequest,
  type ConnectResult,
} from '@/lib/contract/connect';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { parseArguments } from '@/lib/contract/parse';
import type { Principal } from '@/lib/contract/principal';
import { readJson, requireMethod, sendJson } from './respond';

export type ConnectClaudeCode = (request: ConnectRequest) => Promise<ConnectResult>;

/** `caller` is asked once the body is in, since a link may be revoked while it arrives. */
export async function handleConnect(
  request: IncomingMessage,
  response: ServerResponse,
  caller: () => Principal,
  connect?: ConnectClaudeCode,
) {
  requireMethod(request, 'POST');
  const body = await readJson(request);
  const { kind, readOnly } = caller();
  if (kind !== 'owner' || readOnly) throw new Refusal('forbidden', say('web.connect-host-only'));
  if (!connect) throw new Refusal('unavailable', say('web.remote-engine-connect'));
  const result = await connect(parseArguments(connectRequestSchema, body));
  response.setHeader('cache-control', 'no-store');
  sendJson(response, 200, { ok: true, ...result });
}
