import { execFile, spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { say, type Text } from '@/lib/contract/message';
import { faultCode } from '@/server/system/faults';

/** Nobody is there to answer a prompt, and a worker may have written the repository's hooks. */
const QUIET = [
  `core.hooksPath=${devNull}`,
  'core.fsmonitor=false',
  'commit.gpgSign=false',
  'gc.auto=0',
  'maintenance.auto=false',
  'submodule.recurse=false',
].flatMap((setting) => ['-c', setting]);

/** Set inside a git hook or alias, where they would point every call at that repository. */
export const GIT_LOCATION =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|PREFIX)$/i;

const TIMEOUT_MS = 300_000;
const OUTPUT_BYTES = 64 * 1024 * 1024;
export const NO_GIT = say('git.not-installed');

export class GitMissing extends Error {}

function optionsWith(options: GitOptions = {}) {
  const { variables, index, timeoutMs = TIMEOUT_MS, encoding = 'utf8' } = options;
  const env: NodeJS.ProcessEnv = { ...process.env, GIT_TERMINAL_PROMPT: '0', ...variables };
  for (const name of Object.keys(env)) if (GIT_LOCATION.test(name)) delete env[name];
  if (index) env.GIT_INDEX_FILE = index;
  const limits = { timeout: timeoutMs, maxBuffer: OUTPUT_BYTES };
  return { env, ...limits, encoding, windowsHide: true } as const;
}

export interface GitOptions {
  variables?: Record<string, string>;
  input?: string | Buffer;
  /** An index file to use in place of the work tree's. */
  index?: string;
  timeoutMs?: number;
  /** The exit code 1 comes with an answer, as for a merge that has conflicts. */
  answersWithOne?: boolean;
  /** `latin1` keeps every byte. */
  encoding?: 'utf8' | 'latin1';
}

/** Resolves to what git printed and what it said on the side, and rejects with its complaint. */
export function runGit(folder: string, args: string[], options: GitOptions = {}) {
  return new Promise<{ output: string; said: string }>((resolve, reject) => {
    const all = ['-C', folder, ...QUIET, ...args];
    const child = execFile('git', all, optionsWith(options), (error, output, said) => {
      if (!error || (options.answersWithOne && error.code === 1 && output))
        resolve({ output, said });
      else if (error.code === 'ENOENT') reject(new GitMissing(String(NO_GIT)));
      else reject(new Error(said.trim() || error.message));
    });
    child.stdin?.on('error', () => {}).end(options.input);
  });
}

/** For a quick question. Undefined when git has no complaint. */
export function gitComplaint(folder: string, args: string[]): Text | undefined {
  const all = ['-C', folder, ...QUIET, ...args];
  const { error, status, stderr } = spawnSync('git', all, optionsWith());
  if (error) return faultCode(error) === 'ENOENT' ? NO_GIT : error.message;
  return status === 0 ? undefined : stderr.trim();
}
