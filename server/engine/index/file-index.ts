import { lstatSync, readdirSync, realpathSync, statSync, type Stats } from 'node:fs';
import { batch, signal, type Signal } from '@preact/signals-core';
import { baseName, contains, folderOf } from '@/lib/brain/paths';
import { DiskFile, stampOf } from './disk-file';

/** Cosmos's own files. They are not indexed, but watched, for the writes of other engines. */
export const STATE_FOLDER = '.cosmos';
/** Folders that hold no part of a brain, and can be huge. */
const SKIPPED = /^(\.git|\.cosmos|node_modules|\.venv|venv|__pycache__|brain-dolt|brain-secrets)$/;
/** The database has its own reader, a temporary file is about to be renamed, and macOS litters. */
const IGNORED_FILE = /^brain\.db|\.cosmos-tmp$|^\._|^\.DS_Store$/;

export interface FolderObserver {
  folderAdded(path: string): void;
  folderRemoved(path: string): void;
}

/** One top-level file or folder: the unit in which readers are told of a change. */
interface Branch {
  files: Map<string, DiskFile>;
  version: Signal<number>;
}

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function topOf(path: string): string {
  const slash = path.indexOf('/');
  return slash === -1 ? path : path.slice(0, slash);
}

/** The files of a brain, in memory. `refresh` brings a path up to date with the disk. */
export class FileIndex {
  observer: FolderObserver | undefined;
  /** Each folder, with the names in it. */
  private readonly folders = new Map<string, Set<string>>();
  private readonly branches = new Map<string, Branch>();
  private readonly branchList = signal(0);
  /** Each symbolic link, with its target; undefined when that is outside or missing. */
  private readonly links = new Map<string, string | undefined>();
  private readonly linkList = signal(0);
  private readonly touched = new Set<Signal<number>>();

  /** `root` has no symbolic link in it, and uses forward slashes. */
  constructor(readonly root: string) {}

  file(path: string): DiskFile | undefined {
    const files = this.branch(topOf(path))?.files;
    return (
      files?.get(path) ?? files?.get(path.normalize('NFC')) ?? files?.get(path.normalize('NFD'))
    );
  }

  under(folder: string): DiskFile[] {
    if (folder === '') return this.topLevel().flatMap((top) => this.under(top));
    const files = [...(this.branch(topOf(folder))?.files.values() ?? [])];
    return folder.includes('/') ? files.filter(({ path }) => contains(folder, path)) : files;
  }

  topLevel(): string[] {
    void this.branchList.value;
    return [...this.branches.keys()];
  }

  hasFolder(name: string): boolean {
    void this.branchList.value;
    return this.folders.has(name);
  }

  vanished(name: string): boolean {
    return this.branch(name)?.files.size === 0;
  }

  resolve(path: string): string | undefined {
    void this.linkList.value;
    if (this.links.size === 0) return path;
    // The deepest link decides, since its target already has the links above it resolved.
    for (let prefix = path; prefix !== ''; prefix = folderOf(prefix)) {
      if (!this.links.has(prefix)) continue;
      const target = this.links.get(prefix);
      return target && target + path.slice(prefix.length);
    }
    return path;
  }

  /** With `shallow`, a known folder is listed again but the folders in it are not entered. */
  refresh(paths: Iterable<string>, shallow = false): void {
    for (const path of paths) {
      let start = path;
      while (start !== '' && !this.folders.has(folderOf(start))) start = folderOf(start);
      this.visit(start, shallow ? 1 : Infinity);
      for (const [link, target] of [...this.links]) {
        const affected = target === undefined || contains(start, target) || contains(target, start);
        if (affected && link !== start) this.visit(link, Infinity);
      }
    }
    const touched = [...this.touched];
    this.touched.clear();
    batch(() => touched.forEach((version) => (version.value = version.peek() + 1)));
  }

  folderPaths(): string[] {
    return [...this.folders.keys()];
  }

  private branch(top: string): Branch | undefined {
    const branch = this.branches.get(top);
    void (branch?.version ?? this.branchList).value;
    return branch;
  }

  private visit(path: string, depth: number): void {
    const name = baseName(path);
    const parent = folderOf(path);
    if (IGNORED_FILE.test(name) || SKIPPED.test(baseName(parent))) return;
    const absolute = `${this.root}/${path}`;
    let stats = attempt(() => lstatSync(absolute, { throwIfNoEntry: false }));
    if (!stats) return this.remove(path);
    if (path !== '') this.folders.get(parent)?.add(name);

    if (stats.isSymbolicLink()) stats = this.follow(path, absolute);
    else if (this.links.delete(path)) this.touched.add(this.linkList);

    if (stats?.isDirectory()) this.visitFolder(path, depth);
    else {
      this.removeFolder(path);
      this.setFile(path, stats?.isFile() ? stats : undefined);
    }
  }

  private follow(path: string, absolute: string): Stats | undefined {
    const real = attempt(() => realpathSync.native(absolute).replaceAll('\\', '/'));
    const target = real?.startsWith(`${this.root}/`) ? real.slice(this.root.length + 1) : undefined;
    if (!this.links.has(path) || this.links.get(path) !== target) this.touched.add(this.linkList);
    this.links.set(path, target);
    if (target === undefined || target.split('/').some((part) => SKIPPED.test(part)))
      return undefined;
    const stats = attempt(() => statSync(absolute));
    // Linked folders are entered one link deep, which rules out cycles.
    const nested = this.resolve(folderOf(path)) !== folderOf(path);
    return stats?.isDirectory() && (nested || contains(target, path)) ? undefined : stats;
  }

  private visitFolder(path: string, depth: number): void {
    const known = this.folders.get(path);
    if (known && depth === 0) return;
    const skipped = SKIPPED.test(baseName(path));
    if (!known) {
      this.setFile(path, undefined);
      this.folders.set(path, new Set());
      if (!path.includes('/')) this.touched.add(this.branchList);
    }
    // Watch before listing, so that nothing falls between the two.
    if (!skipped || path === STATE_FOLDER) this.observer?.folderAdded(path);
    if (skipped) return;
    const names = attempt(() => readdirSync(`${this.root}/${path}`)) ?? [];
    for (const name of new Set([...names, ...(known ?? [])])) {
      this.visit(path === '' ? name : `${path}/${name}`, known ? depth - 1 : Infinity);
    }
  }

  private setFile(path: string, stats: Stats | undefined): void {
    const top = topOf(path);
    let branch = this.branches.get(top);
    const realPath = stats && this.resolve(path);
    if (!stats || !realPath) {
      if (branch?.files.delete(path)) this.touched.add(branch.version);
      return;
    }
    if (!branch) {
      this.branches.set(top, (branch = { files: new Map(), version: signal(0) }));
      this.touched.add(this.branchList);
    }
    const known = branch.files.get(path);
    if (
      known?.stamp === stampOf(stats) &&
      known.realPath === realPath &&
      !this.isRacy(known, stats)
    )
      return;
    branch.files.set(path, new DiskFile(this.root, path, realPath, stats));
    this.touched.add(branch.version);
  }

  /** File times are coarse: two writes in quick succession can leave the same stamp. */
  private isRacy(known: DiskFile, stats: Stats): boolean {
    if (!known.wasRead || Date.now() - stats.ctimeMs > 2000) return false;
    return new DiskFile(this.root, known.path, known.realPath, stats).text !== known.text;
  }

  private remove(path: string): void {
    if (this.links.delete(path)) this.touched.add(this.linkList);
    this.removeFolder(path);
    this.setFile(path, undefined);
    this.folders.get(folderOf(path))?.delete(baseName(path));
  }

  private removeFolder(path: string): void {
    const names = this.folders.get(path);
    if (!names) return;
    for (const name of [...names]) this.remove(path === '' ? name : `${path}/${name}`);
    this.folders.delete(path);
    this.observer?.folderRemoved(path);
    if (!path.includes('/')) this.touched.add(this.branchList);
  }
}
