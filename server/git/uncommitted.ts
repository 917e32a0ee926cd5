import { existsSync, readdirSync, realpathSync, type Dirent } from 'node:fs';
import path from 'node:path';
import { isSecretFile } from '@/lib/base/secrets/secret-files';
import type { HeldFile } from '@/lib/contract/work';
import { attempt } from '@/server/system/faults';
import { isInside } from '@/server/system/paths';
import { gitIn, SUBMODULE_MODE, type Checkout } from './checkout';
import { isAsProvided } from './provided';
import { isRemade } from './remade';

type Folder = Pick<Checkout, 'folder'> & Partial<Checkout>;

/** What git tracks in a folder. Without a repository to ask, it tracks nothing. */
async function trackedIn({ folder, gitDir }: Folder) {
  const git = gitDir && gitIn({ folder, gitDir });
  const changedArgs = ['diff', '-z', '--name-only', '--no-renames', '--ignore-submodules', 'HEAD'];
  const [entries = [], changed = []] = git
    ? await Promise.all([git.list('ls-files', '-svz'), git.list(...changedArgs, '--')]).catch(
        () => [],
      )
    : [];
  const files = new Map<string, { mode: string; isUnwatched: boolean }>();
  const folders = new Set<string>();
  for (const entry of entries) {
    const file = entry.slice(entry.indexOf('\t') + 1);
    files.set(file, { mode: entry.slice(2, 8), isUnwatched: !entry.startsWith('H') });
    for (let up = file; (up = path.posix.dirname(up)) !== '.' && !folders.has(up);) folders.add(up);
  }
  return { files, folders, changed: new Set(changed) };
}

async function inSubmodule(inner: string, { folder, repository }: Folder): Promise<HeldFile[]> {
  const module = {
    repository,
    folder: path.join(folder, inner),
    gitDir: path.join(folder, inner, '.git'),
  };
  const own = ['rev-list', '-1', '--branches', '--reflog', 'HEAD', '--not', '--remotes'];
  const hasCommits = (await gitIn(module).ask(...own)) !== '';
  const files = await findUncommitted(module, true);
  return [
    ...(hasCommits ? [{ path: inner, kind: 'submodule' } as const] : []),
    ...files.map((file) => ({ ...file, path: `${inner}/${file.path}` })),
  ];
}

const leadsInto = (link: string, folder?: string) =>
  folder && attempt(() => isInside(realpathSync(folder), realpathSync(link)));

/**
 * All that deleting a folder would lose. It walks the disk, since git says nothing of a repository
 * inside a folder that it tracks, and it follows no link.
 */
export async function findUncommitted(place: Folder, isSubmodule = false): Promise<HeldFile[]> {
  const { files, folders, changed } = await trackedIn(place);

  async function judge(file: string, entry: Dirent): Promise<HeldFile[]> {
    const full = path.join(place.folder, file);
    const held = (kind: HeldFile['kind']) => [{ path: file, kind }];
    const tracked = files.get(file) ?? files.get(file.normalize());
    if (entry.name === '.git') {
      const isOwn = file === '.git' && (isSubmodule || !entry.isDirectory());
      return isOwn ? [] : held('repository');
    }
    if (!tracked && !entry.isDirectory() && isAsProvided(place, file)) return [];
    if (entry.isDirectory()) {
      const isRepository = existsSync(path.join(full, '.git'));
      if (tracked?.mode === SUBMODULE_MODE && isRepository) return inSubmodule(file, place);
      if (folders.has(file)) return walk(file);
      return isRepository ? held('repository') : isRemade(full) ? [] : walk(file);
    }
    const isCommitted = tracked && !tracked.isUnwatched && tracked.mode !== SUBMODULE_MODE;
    if (isCommitted ? !changed.has(file) : isRemade(full)) return [];
    if (entry.isSymbolicLink()) return leadsInto(full, place.repository) ? [] : held('link');
    return entry.isFile() ? held(isSecretFile(file) ? 'secret' : 'file') : [];
  }

  async function walk(inner: string): Promise<HeldFile[]> {
    const read = () => readdirSync(path.join(place.folder, inner), { withFileTypes: true });
    const entries = attempt(read);
    // What cannot be read may hold anything.
    if (!entries) return [{ path: inner || '.', kind: 'file' }];
    const found: HeldFile[][] = [];
    for (const entry of entries) found.push(await judge(path.posix.join(inner, entry.name), entry));
    return found.flat();
  }

  return walk('');
}
