import { rmdirSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Assignment } from '../worker';

/** How many attempts work in each folder: the items of a fan-out share their run's. */
const users = new Map<string, number>();

const asName = (id: string) => id.replace(/[^\w-]/g, '_');

/** Where an attempt works, and where its settings lie. `home` is private to this copy of the brain. */
export async function openFolders(home: string, { task, token, packet, workTree }: Assignment) {
  const setups = path.join(home, 'claude-code');
  const prefix = `${asName(task)}.`;
  const setup = path.join(setups, `${prefix}${token}`);
  const cwd = workTree ?? path.join(home, 'scratch', asName(packet.session_id));
  await mkdir(setups, { recursive: true, mode: 0o700 });
  // An attempt that Cosmos was killed in has left its own.
  for (const name of await readdir(setups))
    if (name.startsWith(prefix))
      await rm(path.join(setups, name), { recursive: true, force: true });
  await mkdir(setup, { mode: 0o700 });
  users.set(cwd, (users.get(cwd) ?? 0) + 1);
  if (!workTree) await mkdir(cwd, { recursive: true, mode: 0o700 });

  async function close() {
    await rm(setup, { recursive: true, force: true });
    const others = (users.get(cwd) ?? 1) - 1;
    if (others > 0) return void users.set(cwd, others);
    users.delete(cwd);
    try {
      if (!workTree) rmdirSync(cwd);
    } catch {
      // It holds what the run made, which is kept.
    }
  }
  return { cwd, setup, close };
}
