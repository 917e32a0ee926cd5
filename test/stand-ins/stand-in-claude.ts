import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** What the stand-in does in one turn, which costs a cent. A string is said. */
export type Move =
  | string
  /** Write and Bash are really done, if they are allowed. */
  | { tool: string; input: object }
  /** Answers, and ends the process. */
  | { signal: string; payload: object }
  /** Waits until this file exists. */
  | { until: string }
  | { event: object }
  | { apiError: string; text: string }
  | { exit: number };

interface Call {
  pid: number;
  args: string[];
  cwd: string;
  prompt: string;
  protocol?: string;
  session: string;
}

/**
 * Sets up the stand-in in `folder`. Serve with `env`, whose PATH holds no other `claude`.
 * `script` maps a word of a conversation's first prompt, or '' for any, to its moves.
 */
export function standInClaude(folder: string, script: Record<string, Move[]>) {
  const [bin, config] = [path.join(folder, 'bin'), path.join(folder, 'claude')];
  const transcripts = path.join(config, 'projects');
  for (const each of [bin, transcripts]) mkdirSync(each, { recursive: true });
  symlinkSync(fileURLToPath(new URL('claude', import.meta.url)), path.join(bin, 'claude'));
  symlinkSync(process.execPath, path.join(bin, 'node'));
  writeFileSync(path.join(config, 'stand-in.json'), JSON.stringify(script));
  const log = path.join(config, 'calls.jsonl');
  return {
    env: { PATH: bin, HOME: folder, CLAUDE_CONFIG_DIR: config },
    transcripts,
    calls: (): Call[] =>
      (existsSync(log) ? readFileSync(log, 'utf8') : '')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    forgetConversations: () => rmSync(path.join(config, 'conversations'), { recursive: true }),
  };
}
