import { spawn } from 'node:child_process';

const WATCHDOG = `process.stdin.resume().on('end', () => process.kill(-process.argv[1], 'SIGKILL'))`;

export const hasProcessGroups = process.platform !== 'win32';

/** Kills a command with everything that it started. */
export function killGroup(pid: number) {
  if (!hasProcessGroups) {
    spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' }).on('error', () => {});
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // Nothing of it is left.
  }
}

/**
 * Kills the group if Cosmos dies, even by `kill -9`, since its task will be given out again.
 * Returns the way to call that off.
 */
export function tieToThisProcess(pid: number): () => void {
  if (!hasProcessGroups) return () => {};
  const watchdog = spawn(process.execPath, ['-e', WATCHDOG, String(pid)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watchdog.on('error', () => {});
  return () => void watchdog.kill('SIGKILL');
}
