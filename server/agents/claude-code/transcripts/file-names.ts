import path from 'node:path';

/** A subagent's file is `agent-<id>.jsonl`, beside its session's file or in `<session>/subagents/`. */
export function namesIn(file: string): { session: string; subagent: string | undefined } {
  const source = file.replaceAll('\\', '/');
  return {
    session: /([^/]+)\/subagents\//.exec(source)?.[1] ?? path.parse(source).name,
    subagent: /(?:^|\/)agent-([^/]+)\.jsonl$/.exec(source)?.[1],
  };
}
