import { execFileSync } from 'node:child_process';
import { makeBrain } from '../brain';

type Folder = { dir: string; home: string };

/** Real git, with none of the machine's settings. */
export function git({ dir, home }: Folder, ...args: string[]): string {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    GIT_CONFIG_NOSYSTEM: '1',
    NODE_ENV: 'test',
  } as const;
  return execFileSync('git', [...identity, ...args], {
    cwd: dir,
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

export function commit(brain: Folder): void {
  git(brain, 'init', '--initial-branch=main');
  git(brain, 'add', '--all');
  git(brain, 'commit', '--allow-empty', '--message=Save');
}

export function cloneInto<Target extends ReturnType<typeof makeBrain>>(
  target: Target,
  from: Folder,
): Target {
  target.put('.', null);
  git(from, 'clone', from.dir, target.dir);
  return target;
}

export const clone = (from: Folder) => cloneInto(makeBrain(), from);

export function pull(brain: Folder, from: Folder): void {
  git(brain, 'pull', '--no-rebase', '--no-edit', from.dir, 'main');
}

/** The content of every object in the history repository, reachable or not. */
export function historyObjects(brain: Folder): string {
  return git(brain, '--git-dir=.cosmos/history.git', 'cat-file', '--batch-all-objects', '--batch');
}
