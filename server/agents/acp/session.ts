import {
  PROTOCOL_VERSION,
  RequestError,
  type AgentCapabilities,
  type ClientContext,
  type McpServer,
  type NewSessionResponse,
  type SessionConfigOption,
} from '@agentclientprotocol/sdk';
import { say } from '@/lib/contract/message';
import { failedBy, type Opening } from '../agent-program';
import { MCP_SERVER } from '../briefing';
import type { AcpAgent } from './agent';
import { Ended, needsLogin } from './endings';

const MODELS_NAMED = 40;

async function brainServers(
  { name }: AcpAgent,
  { brain, access }: Opening,
  { mcpCapabilities }: AgentCapabilities,
): Promise<McpServer[]> {
  const worker = `${name}-worker`;
  if (mcpCapabilities?.http) {
    const { url, key } = await brain.mcp(worker);
    return [{ type: 'http', name: MCP_SERVER, url, headers: [{ name: 'x-api-key', value: key }] }];
  }
  // Only a key can be kept from writing.
  if (access === 'read') return [];
  const { command, args, env: variables } = brain.stdio(worker);
  const env = Object.entries(variables).map(([name, value]) => ({ name, value }));
  return [{ name: MCP_SERVER, command, args, env }];
}

/** A model goes by its id, by its name, or by its id without the provider if only one has that. */
function modelChoice(label: string, options: SessionConfigOption[], model: string) {
  const option = options.find(({ category, id }) => (category ?? id) === 'model');
  if (option?.type !== 'select')
    throw new Ended(failedBy(say('runner.agent-no-model-choice', { label, model })));
  const offered = option.options.flatMap((each) => ('group' in each ? each.options : [each]));
  const alike = offered.filter(({ value, name }) => name === model || value.endsWith(`/${model}`));
  const chosen = offered.find(({ value }) => value === model) ?? (alike.length === 1 && alike[0]);
  if (chosen) return { configId: option.id, value: chosen.value };
  const values = (alike.length > 0 ? alike : offered).map(({ value }) => value);
  const choices = values.slice(0, MODELS_NAMED).join(', ') + (values[MODELS_NAMED] ? '…' : '');
  throw new Ended(failedBy(say('runner.agent-unknown-model', { label, model, choices })));
}

/** Starts or resumes the session that the terms name, and gives its id. */
export async function openSession(
  peer: ClientContext,
  agent: AcpAgent,
  opening: Opening,
  mode?: string,
): Promise<string> {
  const { label } = agent;
  const { terms, folder: cwd = process.cwd() } = opening;
  const { protocolVersion: version, agentCapabilities: can = {} } = await peer.request(
    'initialize',
    { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} },
  );
  if (version !== PROTOCOL_VERSION)
    throw new Ended(failedBy(say('runner.agent-other-protocol', { label, version: `${version}` })));
  const place = { cwd, mcpServers: await brainServers(agent, opening, can) };

  async function resume(sessionId: string) {
    const forgotten = new Ended({ kind: 'forgotten' });
    const resumes = can.sessionCapabilities?.resume;
    if (terms?.copies || !(resumes || can.loadSession)) throw forgotten;
    const resumed = resumes
      ? peer.request('session/resume', { ...place, sessionId })
      : peer.request('session/load', { ...place, sessionId });
    const session = await resumed.catch((error: unknown) => {
      throw error instanceof RequestError && !needsLogin(error) ? forgotten : error;
    });
    return { ...session, sessionId };
  }

  const { sessionId, configOptions }: NewSessionResponse =
    terms?.resumes || terms?.copies
      ? await resume(terms.conversation)
      : await peer.request('session/new', place);
  if (mode) await peer.request('session/set_mode', { sessionId, modeId: mode });
  if (terms?.model) {
    const choice = modelChoice(label, configOptions ?? [], terms.model);
    await peer.request('session/set_config_option', { sessionId, ...choice });
  }
  return sessionId;
}
