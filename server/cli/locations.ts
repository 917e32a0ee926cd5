import { homedir } from 'node:os';
import path from 'node:path';
import { packagePath } from '@/server/installed/package-path';

function configFolder(): string {
  const { APPDATA, XDG_CONFIG_HOME } = process.env;
  if (process.platform === 'win32' && APPDATA) return APPDATA;
  if (XDG_CONFIG_HOME) return XDG_CONFIG_HOME;
  const folder = process.platform === 'darwin' ? 'Library/Application Support' : '.config';
  return path.join(homedir(), folder);
}

export function homePath(...parts: string[]): string {
  return path.resolve(process.env.COSMOS_HOME || path.join(configFolder(), 'cosmos'), ...parts);
}

/** What serves a brain on stdio to the agent of a name. */
export const stdioOf = (dir: string, home: string) => (agent: string) => ({
  command: process.execPath,
  args: [packagePath('dist', 'cosmos.js'), 'mcp', dir, '--as', `agent:${agent}`],
  env: { COSMOS_HOME: home },
});
