import { commandLine } from '@/lib/base/shell-quoting';
import type { AgentKey } from '@/lib/contract/agent-key';

const clientConfig = (brain: object) => JSON.stringify({ mcpServers: { brain } }, null, 2);

export function connectLines({ name, key, brain, cosmos, home }: AgentKey, origin: string) {
  const [command, script] = cosmos;
  const args = [script, 'mcp', brain, '--as', `agent:${name}`];
  return {
    http: clientConfig({ type: 'http', url: `${origin}/mcp`, headers: { 'x-api-key': key } }),
    stdio: clientConfig({ command, args, env: { COSMOS_HOME: home } }),
    revoke: `COSMOS_HOME=${commandLine(home, ...cosmos, 'link', 'revoke', name, '--brain', brain)}`,
  };
}
