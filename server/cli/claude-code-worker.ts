import { realpathSync } from 'node:fs';
import { printModeOf, runPrintMode } from '@/server/ambient/claude-code/print-mode';
import { claudeCodeWorker } from '@/server/ambient/claude-code/worker';
import { commandExecutor } from '@/server/ambient/executor/executor';
import type { CommandLine } from '@/server/ambient/executor/split-command';
import type { Worker } from '@/server/ambient/worker';
import { copyFolder } from '@/server/engine/copy-folder';
import { issueAgentKey } from './agent-keys';
import { CredentialStore } from './credential-store';
import { homePath } from './locations';

/** What `--executor` takes in place of a command. */
const CLAUDE_CODE = 'claude-code';

/** Claude Code as the worker of the brain in `dir`, which this machine reaches at `localUrl`. */
export function claudeCodeWorkerFor(dir: string, localUrl: string): Worker {
  const store = new CredentialStore(dir);
  return claudeCodeWorker({
    brainDir: dir,
    home: copyFolder(homePath(), realpathSync.native(dir)),
    mcp: async () => ({
      url: `${localUrl}/mcp`,
      key: (await issueAgentKey(store, 'claude-code-worker')).key,
    }),
  });
}

/** The worker that `--executor` names. */
export function executorFor(command: CommandLine, dir: string, localUrl: string): Worker {
  if (command.length === 1 && command[0] === CLAUDE_CODE) return claudeCodeWorkerFor(dir, localUrl);
  const printMode = printModeOf(command);
  return printMode ? commandExecutor(printMode, dir, runPrintMode) : commandExecutor(command, dir);
}
