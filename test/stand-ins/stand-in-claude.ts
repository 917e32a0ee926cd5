import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** What the stand-in does in one turn, which costs a cent. A string is said. */
export type Move =
  | string
  /** Write and Bash are really done, if they are allowed. */
  | { tool: string; input: object }
  /** Answers, and ends the turn; with `after`, once that file exists. */
  | { signal: string; payload: object; after?: string }
  /** Ends the turn with these words, and no answer. */
  | { stop: string }
  /** Meets a usage limit, which resets after this long. */
  | { limitSeconds: number }
  /** Waits until this file exists. */
  | { until: string }
  | { event: object }
  | { apiError: string; text: string; status?: number }
  | { exit: number };

interface Call {
  pid: number;
  args: string[];
  cwd: string;
  prompt: string;
  protocol?: string;
  session: string;
  hasKey: boolean;
  settings: { hooks: Record<string, unknown[]>; env?: object };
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
  const linesOf = (name: string, log = path.join(config, name)) =>
    (existsSync(log) ? readFileSync(log, 'utf8') : '')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  return {
    env: { PATH: bin, HOME: folder, CLAUDE_CONFIG_DIR: config },
    transcripts,
    calls: (): Call[] => linesOf('calls.jsonl'),
    /** Each message that a model got. */
    heard: (): string[] => linesOf('heard.jsonl'),
    forgetConversations: () => rmSync(path.join(config, 'conversations'), { recursive: true }),
  };
}
