import type { AgentKey } from '@/lib/contract/agent-key';

/** A word of a POSIX command line. */
function quoted(word: string): string {
  return /^[\p{L}\p{N}_./:@-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

const commandLine = (...words: string[]) => words.map(quoted).join(' ');

const clientConfig = (brain: object) => JSON.stringify({ mcpServers: { brain } }, null, 2);

export function connectLines({ name, key, brain, cosmos }: AgentKey, origin: string) {
  const url = `${origin}/mcp`;
  const [command, script] = cosmos;
  const args = [script, 'mcp', brain, '--as', `agent:${name}`];
  return {
    claudeHttp: `claude mcp add --transport http brain ${quoted(url)} --header "x-api-key: ${key}"`,
    clientHttp: clientConfig({ type: 'http', url, headers: { 'x-api-key': key } }),
    claudeStdio: `claude mcp add brain -- ${commandLine(command, ...args)}`,
    clientStdio: clientConfig({ command, args }),
    revoke: commandLine(...cosmos, 'link', 'revoke', name, '--brain', brain),
  };
}
