import type { AgentProgram } from './agent-program';
import { claudeCodeCommand } from './claude-code/given-flags';
import { claudeCode, findClaudeCode } from './claude-code/program';
import { commandProgram } from './command/program';
import type { CommandLine } from './process/command-line';

/** The program that `--executor` names. With no flag, the one that Settings offers. */
export function programFor(command?: CommandLine): AgentProgram {
  if (!command) return claudeCode();
  const launcher = claudeCodeCommand(command);
  return launcher ? claudeCode(launcher) : commandProgram(command);
}

/** What Settings says of the worker. It only looks: nothing is run. */
export function findWorker(command?: CommandLine) {
  const path = findClaudeCode();
  return { path, found: path !== null, payer: programFor(command).payer?.() };
}
