import path from 'node:path';
import { standInClaude, type Move } from '../stand-ins/stand-in-claude';
import { chain, exampleBrain } from './served-brain';

export const done = { signal: 'RETURN', payload: { result: { summary: 'All done.' } } };
export const bash = (command: string) => ({ tool: 'Bash', input: { command } });
export const step = (keys: string, top = '') => chain(1, top).replace('type:', `${keys}, type:`);

export function withClaude(script: Record<string, Move[]>, workflows: Record<string, string> = {}) {
  const brain = exampleBrain(
    Object.fromEntries(
      Object.entries(workflows).map(([id, text]) => [`workflows/${id}.yml`, text]),
    ),
  );
  const claude = standInClaude(path.join(brain.dir, '..', 'stand-in'), script);
  const env: Record<string, string> = { ...claude.env };
  async function serve(executor = 'claude-code', ...flags: string[]) {
    const server = await brain.serve(['--executor', executor, ...flags], env);
    async function decide(run: string, decision: string, rest = {}, by = server.owner) {
      const { id, token } = await server.question(run);
      return by.act({ type: 'interaction.answer', id, token, decision, ...rest });
    }
    return { ...server, decide };
  }
  return { brain, claude, env, serve };
}
