import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Terms } from '@/lib/contract/worker';
import { environmentFor, environmentIn } from '../executor/executor';
import type { CommandLine } from '../executor/split-command';
import { answerJsonSchema, MCP_SERVER } from './prompts';

/** They wait for a terminal, or leave the folder whose changes Cosmos commits. */
const UNFIT_TOOLS = ['AskUserQuestion', 'EnterPlanMode', 'EnterWorktree'];
/** Claude Code takes no budget of nothing. */
const LEAST_BUDGET_USD = 0.000001;

interface Setup {
  systemPrompt: string;
  settings: object;
  mcp: { url: string; key: string };
}

/** Any user of the machine can read a process's arguments, so keys and the protocol go in files. */
export async function setupFlags(folder: string, { systemPrompt, settings, mcp }: Setup) {
  async function file(name: string, text: string) {
    await writeFile(path.join(folder, name), text, { mode: 0o600 });
    return path.join(folder, name);
  }
  const server = { type: 'http', url: mcp.url, headers: { 'x-api-key': mcp.key } };
  return [
    ...['--append-system-prompt-file', await file('protocol.md', systemPrompt)],
    ...['--settings', await file('settings.json', JSON.stringify(settings))],
    '--mcp-config',
    await file('mcp.json', JSON.stringify({ mcpServers: { [MCP_SERVER]: server } })),
  ];
}

export function commandFor(terms: Terms, setup: string[]): CommandLine {
  const { conversation, resumes, model, turns, budgetUsd } = terms;
  const optional = (flag: string, value: string | number | undefined) =>
    value === undefined ? [] : [flag, String(value)];
  return [
    'claude',
    ...['-p', '--output-format', 'stream-json', '--verbose'],
    // Named, so that a user's default of bypassing permissions does not apply.
    ...['--permission-mode', 'acceptEdits'],
    // The engine judges each of these calls, as it does for any agent.
    ...['--allowedTools', `mcp__${MCP_SERVER}`],
    ...['--disallowedTools', UNFIT_TOOLS.join()],
    ...['--json-schema', JSON.stringify(answerJsonSchema)],
    ...setup,
    ...[resumes ? '--resume' : '--session-id', conversation],
    ...optional('--model', model),
    ...optional('--max-turns', turns),
    ...optional(
      '--max-budget-usd',
      budgetUsd === undefined ? undefined : Math.max(budgetUsd, LEAST_BUDGET_USD),
    ),
  ];
}

export function claudeEnvironment(brainDir: string, cwd: string, task: string): NodeJS.ProcessEnv {
  const env = environmentIn(cwd, environmentFor(brainDir));
  // The hook and the brain are on this machine, where a proxy would not find them.
  const named = env.no_proxy ?? env.NO_PROXY;
  const direct = named === '*' ? named : [named, '127.0.0.1'].filter(Boolean).join();
  // COSMOS_TASK tells the hooks of "cosmos connect" to leave the asking to the run.
  return { ...env, NO_PROXY: direct, no_proxy: direct, COSMOS_TASK: task };
}
