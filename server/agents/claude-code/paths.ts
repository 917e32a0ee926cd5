import { homedir } from 'node:os';
import path from 'node:path';

/** Where Claude Code keeps its user's things. Only the file of MCP servers lies outside its folder. */
export function claudeCodePaths() {
  const named = process.env.CLAUDE_CONFIG_DIR;
  const folder = path.resolve(named || path.join(homedir(), '.claude'));
  return {
    hooks: path.join(folder, 'settings.json'),
    servers: path.join(named ? folder : homedir(), '.claude.json'),
    credentials: path.join(folder, '.credentials.json'),
    transcripts: path.join(folder, 'projects'),
  };
}
