import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  ErrorCode,
  McpError,
  ResultSchema,
  type JSONRPCRequest,
} from '@modelcontextprotocol/sdk/types.js';
import { Refusal } from '@/lib/contract/errors';
import { LANGUAGE_PARAM } from '@/lib/contract/language';
import type { Catalogue } from '@/lib/contract/message';
import { ANSWER_MS, type Line } from '@/lib/mcp/dial';
import { failureOf } from '@/lib/mcp/failure-of';
import { catalogueOf } from '@/server/installed/catalogues';
import { attempt } from '@/server/system/faults';
import { protocolError } from '../mcp/protocol-error';

const PING_MS = 2000;

/** The language that a tool call or a view's URI asks for. The engine refuses an unknown one. */
function catalogueFor(params: JSONRPCRequest['params']): Catalogue | undefined {
  const query = new URLSearchParams(String(params?.uri).split('?')[1]);
  const asked = params?._meta?.[LANGUAGE_PARAM] ?? query.get(LANGUAGE_PARAM);
  return attempt(() => catalogueOf(String(asked ?? '')));
}

function passOn(error: unknown, catalogue?: Catalogue): Error {
  if (error instanceof McpError) {
    // Each hop would add the prefix again.
    return Object.assign(error, { message: error.message.replace(/^MCP error -?\d+: /, '') });
  }
  const failure = failureOf(error, catalogue);
  return protocolError(ErrorCode.InternalError, failure.message, failure);
}

/** A server that hands everything to a Cosmos engine, and closes as soon as that one is lost. */
export function relayTo({ client, hangUp }: Line): Server {
  const server = new Server(client.getServerVersion() ?? { name: 'cosmos', version: '0' }, {
    capabilities: client.getServerCapabilities(),
    instructions: client.getInstructions(),
  });
  server.fallbackRequestHandler = ({ method, params }, { signal }) =>
    client.request({ method, params }, ResultSchema, { signal }).catch((error: unknown) => {
      throw passOn(error, catalogueFor(params));
    });
  client.fallbackNotificationHandler = (notification) => server.notification(notification);

  const drop = () => void server.close();
  client.onerror = (error) => {
    if (!(error instanceof Refusal && error.code === 'too_large')) drop();
  };
  // A machine that freezes or leaves the network closes nothing.
  const pings = setInterval(() => client.ping({ timeout: ANSWER_MS }).catch(drop), PING_MS);
  server.onclose = () => {
    clearInterval(pings);
    client.onerror = undefined;
    void hangUp();
  };
  return server;
}
