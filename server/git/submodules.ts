import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { attempt } from '@/server/system/faults';
import { gitIn, SUBMODULE_MODE } from './checkout';

/** The name of each submodule that a folder declares, by its path. */
export async function submodulesOf(folder: string): Promise<Map<string, string>> {
  const args = ['config', '-z', '--file', '.gitmodules', '--get-regexp', '^submodule\\..*\\.path$'];
  const entries = await gitIn(folder)
    .list(...args)
    .catch(() => []);
  return new Map(
    entries.map((entry) => {
      const [, name = '', inner = ''] = /^submodule\.(.*)\.path\n(.*)$/s.exec(entry) ?? [];
      return [inner, name];
    }),
  );
}

/** Where the owner's checkout has a submodule's objects, or else the address that they set for it. */
async function sourceOf(owners: string, inner: string, name: string) {
  const gitDir = await gitIn(owners).ask('rev-parse', '--absolute-git-dir');
  const url = await gitIn(owners).ask('config', `submodule.${name}.url`);
  const checkedOut = path.join(owners, inner);
  if (existsSync(path.join(checkedOut, '.git'))) return { local: checkedOut, url };
  const stored = gitDir && path.join(gitDir, 'modules', name);
  return { local: stored && existsSync(stored) ? stored : undefined, url };
}

async function clone(source: string, url: string | undefined, folder: string, commit: string) {
  const git = gitIn(folder);
  await git.run('clone', '--no-checkout', '--origin', 'origin', '--', source, '.');
  // A push must not go into the owner's checkout.
  await git.call(url ? ['remote', 'set-url', 'origin', url] : ['config', 'remote.origin.url', '']);
  if ((await git.ask('cat-file', '-e', commit)) === undefined)
    await git.run('fetch', 'origin', commit);
  // A commit that no remote's branch leads to is later taken for the worker's.
  await git.ask('update-ref', 'refs/remotes/checkout/head', 'HEAD');
  await git.run('update-ref', 'refs/remotes/checkout/recorded', commit);
  await git.run('checkout', '--force', '--detach', commit);
}

/**
 * Gives a new work tree the submodules that the owner's checkout has, each as a clone of its own.
 * "git submodule update --init" would write in the owner's settings, and go to the network.
 */
export async function fillSubmodules(folder: string, owners: string): Promise<void> {
  for (const [inner, name] of await submodulesOf(folder)) {
    const entry = await gitIn(folder).ask('ls-tree', 'HEAD', '--', inner);
    const [mode, , commit = ''] = entry?.split(/\s/) ?? [];
    const target = path.join(folder, inner);
    // A sparse checkout has no folder for a submodule that it leaves out.
    if (mode !== SUBMODULE_MODE || attempt(() => readdirSync(target))?.length !== 0) continue;
    const { local, url } = await sourceOf(owners, inner, name);
    const source = local ?? url;
    if (!source) continue;
    await clone(source, url, target, commit);
    if (local) await fillSubmodules(target, local);
  }
}
