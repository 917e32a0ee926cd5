import type { AgentKey } from '@/lib/contract/agent-key';
import {
  connectRequestSchema,
  type ConnectRequest,
  type ConnectResult,
} from '@/lib/contract/connect';
import { CONNECT_PATH } from '@/lib/contract/connection';
import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import { parseArguments, parseInput } from '@/lib/contract/parse';
import type { Principal } from '@/lib/contract/principal';
import {
  checkRequestSchema,
  linksRequestSchema,
  type CheckRequest,
  type LinksRequest,
} from '@/lib/contract/setup-routes';

/** Absent where the engine, and so its keys and settings, are on another machine. */
export interface HostHandlers {
  issueKey?: (name: string) => Promise<AgentKey>;
  connectClaudeCode?: (request: ConnectRequest) => Promise<ConnectResult>;
  checkSetup?: (request: CheckRequest) => Promise<object>;
  manageLinks?: (request: LinksRequest, caller: Principal) => Promise<object>;
}

interface Refusals {
  notHost: Text;
  remote: Text;
}

function hostRoute<Request>(
  handler: ((request: Request, caller: Principal) => Promise<object>) | undefined,
  parse: (body: unknown) => Request,
  { notHost, remote }: Refusals = {
    notHost: say('web.settings-host-only'),
    remote: say('web.remote-engine-settings'),
  },
) {
  return (body: unknown, caller: Principal) => {
    if (caller.kind !== 'owner' || caller.readOnly) throw new Refusal('forbidden', notHost);
    if (!handler) throw new Refusal('unavailable', remote);
    return handler(parse(body), caller);
  };
}

function agentNameIn(body: unknown): string {
  const { name } = Object(body);
  if (typeof name !== 'string') throw new Refusal('invalid', say('web.agent-name-required'));
  return name;
}

const connectionIn = (body: unknown) => parseArguments(connectRequestSchema, body);

/** What only an owner who can write may post, by its path. */
export function hostRoutes({
  issueKey,
  connectClaudeCode,
  checkSetup,
  manageLinks,
}: HostHandlers): Record<string, ReturnType<typeof hostRoute>> {
  return {
    '/api/keys': hostRoute(issueKey, agentNameIn, {
      notHost: say('web.agent-key-owner-only'),
      remote: say('web.remote-engine-key'),
    }),
    [CONNECT_PATH]: hostRoute(connectClaudeCode, connectionIn, {
      notHost: say('web.connect-host-only'),
      remote: say('web.remote-engine-connect'),
    }),
    '/api/check': hostRoute(checkSetup, (body) => parseInput(checkRequestSchema, body, true)),
    '/api/links': hostRoute(manageLinks, (body) => parseInput(linksRequestSchema, body, true)),
  };
}
