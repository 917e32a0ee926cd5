import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'jsonc-parser';
import { z } from 'zod';
import { Refusal } from '@/lib/contract/errors';
import { joined, say } from '@/lib/contract/message';
import type { Opening } from '../agent-program';
import type { CommandLine } from '../process/command-line';
import { runProcess } from '../process/start-process';
import { quoted } from '../read-answer';
import type { AcpAgent, Hold } from './agent';
import { COMMAND_PREFIX, pluginFor } from './opencode-plugin';
import { rulesSchema, tightened } from './opencode-rules';

// All in English: this is OpenCode's configuration.

const LABEL = 'OpenCode';
const SECONDS_TO_TELL = 60;

const configSchema = z.looseObject({
  agent: z.looseObject({}).optional(),
  experimental: z.looseObject({}).optional(),
  plugin: z.array(z.unknown()).default([]),
});

/** What an agent may do by all of the user's and the repository's files, as OpenCode merges them. */
async function rulesOf(program: string, agent: string, env: NodeJS.ProcessEnv, cwd?: string) {
  let output = '';
  const onStdout = (text: string) => void (output += text);
  const command: CommandLine = [program, 'debug', 'agent', agent];
  const { fault, stderr } = await runProcess(command, { env, cwd, onStdout }, SECONDS_TO_TELL);
  // A plugin may have printed before it.
  const told = parse(output.slice(output.lastIndexOf('\n{') + 1));
  const rules = rulesSchema.safeParse(told?.permission).data;
  if (rules && !fault) return rules;
  const cause = say('runner.agent-rules-unread', { label: LABEL });
  throw new Refusal('unavailable', joined([cause, quoted(stderr)]));
}

/**
 * An agent's own rules come last, and the last rule that matches counts. So the work is given to
 * an agent whose name no file can know.
 */
async function hold(program: string, opening: Opening, given: NodeJS.ProcessEnv): Promise<Hold> {
  const { access, folder, setupFolder } = opening;
  const mode = `cosmos-${randomUUID()}`;
  const own = configSchema.parse(parse(given.OPENCODE_CONFIG_CONTENT || '{}'));
  const plugin = path.join(setupFolder, 'ask.js');
  await writeFile(plugin, pluginFor(opening.terms?.budgetUsd));
  const envWith = (permission: object): NodeJS.ProcessEnv => ({
    ...given,
    // A branch under review could bring plugins, tools and servers, which run with no question.
    ...(access === 'read' && { OPENCODE_DISABLE_PROJECT_CONFIG: '1' }),
    // It would leave out the plugin.
    OPENCODE_PURE: undefined,
    // It also listens on loopback, where anyone could otherwise answer its questions.
    OPENCODE_SERVER_PASSWORD: randomUUID(),
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      ...own,
      default_agent: mode,
      agent: { ...own.agent, [mode]: { mode: 'primary', permission } },
      plugin: [...own.plugin, pathToFileURL(plugin).href],
      // Otherwise a denial ends the turn, with no answer.
      experimental: { ...own.experimental, continue_loop_on_deny: true },
    }),
  });
  const rules = await rulesOf(program, mode, envWith({}), folder);
  return { env: envWith(tightened(rules, access)), mode, commandPrefix: COMMAND_PREFIX };
}

export const openCode = (command: CommandLine): AcpAgent => ({
  name: 'opencode',
  label: LABEL,
  command,
  reportsCost: true,
  hold: (opening, env) => hold(command[0], opening, env),
});
