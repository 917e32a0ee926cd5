import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import path from 'node:path';

/** Git with none of this machine's settings, so with no user name either. */
export const bareGit = { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };

/** Git and files in a folder, as a person would use them. */
export function inRepository(dir: string) {
  const owner = ['-c', 'user.name=Ada', '-c', 'user.email=ada@example.org'];
  const git = (...args: string[]) =>
    execFileSync('git', ['-C', dir, ...owner, ...args], {
      encoding: 'utf8',
      stdio: 'pipe',
      env: { ...process.env, ...bareGit },
    }).trim();
  function put(name: string, text: string, mode?: number) {
    mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    writeFileSync(path.join(dir, name), text, { mode });
  }
  return { dir, git, put };
}

/** A git repository with one commit of these files, or with no commit if there are none. */
export function makeRepository(dir: string, files: Record<string, string> = {}) {
  const { git, put } = inRepository(dir);
  mkdirSync(dir, { recursive: true });
  git('init', '--quiet', '--initial-branch', 'main');
  for (const [name, text] of Object.entries(files)) put(name, text);
  if (Object.keys(files).length > 0) {
    git('add', '--all');
    git('commit', '--quiet', '--message', 'Begin');
  }
  return { dir, git, put };
}
