import { lstatSync, readdirSync, readlinkSync, realpathSync, statSync, type Stats } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { batch, signal, type Signal } from '@preact/signals-core';
import type { LeftOut } from '@/lib/brain/brain';
import { baseName, contains, folderOf } from '@/lib/brain/paths';
import { IMAGE_FILE } from '@/lib/contract/images';
import { attempt, isPassing } from '@/server/system/faults';
import { withoutLinks } from '@/server/system/paths';
import { Bulk, SKIPPED_NAME } from './bulk';
import { DiskFile } from './disk-file';
import { ImageFile } from './image-file';
import { findProgramme } from './programme';

/** Cosmos's own files. They are not indexed, but watched, for the writes of other engines. */
export const STATE_FOLDER = '.cosmos';
/** The database has its own reader, a temporary file is about to be renamed, and macOS litters. */
const IGNORED_FILE = /^brain\.db|\.cosmos-tmp$|^\._|^\.DS_Store$/;

export interface FolderObserver {
  folderAdded(path: string): void;
  folderRemoved(path: string): void;
  /** The path could not be read just now, and should be refreshed in a moment. */
  retry(path: string): void;
}

/** Takes the files of records off the index's hands, since a brain may have hundreds of thousands. */
export interface RecordKeeper {
  open(path: string): DiskFile | undefined;
  /** The names to visit in a folder of records. Undefined for any other folder. */
  look(folder: string): string[] | undefined;
  /** Hears that a path may have changed. True if the keeper holds it, unless it is a link. */
  take(path: string): boolean;
  lookAtMissing(): void;
  /** Reads what has changed, and tells the readers. */
  flush(): void;
}

/** One top-level file or folder: the unit in which readers are told of a change. */
interface Branch {
  files: Map<string, DiskFile>;
  version: Signal<number>;
}

function childOf(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

function topOf(path: string): string {
  const slash = path.indexOf('/');
  return slash === -1 ? path : path.slice(0, slash);
}

/** The files of a brain, in memory. `refresh` brings a path up to date with the disk. */
export class FileIndex {
  observer: FolderObserver | undefined;
  records: RecordKeeper | undefined;
  /** Hears of each file that comes, changes or goes, with the version that the index had. */
  onChange: ((path: string, before: DiskFile | undefined) => void) | undefined;
  /** Each folder, with the names in it. */
  private readonly folders = new Map<string, Set<string>>();
  private readonly branches = new Map<string, Branch>();
  private readonly branchList = signal(0);
  /** Each symbolic link, with its target; undefined when that is outside or missing. */
  private readonly links = new Map<string, string | undefined>();
  /** Those of the links that lead into the programme, with its folder. */
  private readonly programmeLinks = new Map<string, string>();
  private readonly omitted = new Map<string, LeftOut['reason']>();
  /** Changes with `links` and with `omitted`. */
  private readonly linkList = signal(0);
  private readonly bulk: Bulk;
  readonly retry = (path: string) => this.observer?.retry(path);
  private hasLostFolder = false;
  private readonly touched = new Set<Signal<number>>();

  /** `root` has no symbolic link in it, and uses forward slashes. */
  constructor(readonly root: string) {
    this.bulk = new Bulk(root);
  }

  file(path: string): DiskFile | undefined {
    const stored = this.storedAs(path);
    return this.indexedFile(stored) ?? this.records?.open(stored);
  }

  indexedFile(path: string): DiskFile | undefined {
    return this.branch(topOf(path))?.files.get(path);
  }

  /** A file that the index does not hold. Undefined for a link, which only a visit may follow. */
  fileAt(path: string, stats: Stats): DiskFile | undefined {
    const realPath = this.resolve(path);
    if (!realPath || this.links.has(path)) return undefined;
    return new DiskFile(this.rootOf(path), path, realPath, stats, this.retry);
  }

  namesIn(folder: string): string[] {
    return [...(this.folders.get(folder) ?? [])];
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

  leftOut(): LeftOut[] {
    void this.linkList.value;
    return [...this.omitted].map(([path, reason]) => ({ path, reason }));
  }

  resolve(given: string): string | undefined {
    void this.linkList.value;
    const path = this.storedAs(given);
    if (this.links.size === 0 && this.omitted.size === 0) return path;
    // The deepest link decides, since its target already has the links above it resolved.
    for (let prefix = path; prefix !== ''; prefix = folderOf(prefix)) {
      if (this.omitted.has(prefix)) return undefined;
      if (!this.links.has(prefix)) continue;
      const target = this.links.get(prefix);
      return target && target + path.slice(prefix.length);
    }
    return path;
  }

  /** The folder that a path's `resolve`d form lies in: the brain's, or the programme's. */
  rootOf(path: string): string {
    let link = this.programmeLinks.size > 0 ? path : '';
    while (link !== '' && !this.links.has(link)) link = folderOf(link);
    return this.programmeLinks.get(link) ?? this.root;
  }

  /** With `shallow`, a known folder is listed again but the folders in it are not entered. */
  refresh(paths: Iterable<string>, shallow = false): void {
    const starts = new Set<string>();
    for (let start of [...paths].flatMap((path) => [path, this.storedAs(path)])) {
      while (start !== '' && !this.folders.has(folderOf(start))) start = folderOf(start);
      starts.add(start);
    }
    for (const start of starts) this.visit(start, shallow ? 1 : Infinity);
    // A shallow refresh is part of a rescan, which comes to each link by itself.
    if (!shallow && starts.size > 0) this.revisitLinks([...starts]);
    if (this.hasLostFolder || starts.has('')) this.records?.lookAtMissing();
    this.hasLostFolder = false;
    const touched = [...this.touched];
    this.touched.clear();
    batch(() => {
      for (const version of touched) version.value = version.peek() + 1;
      this.records?.flush();
    });
  }

  folderPaths(): string[] {
    return [...this.folders.keys()];
  }

  /** An accent can be stored as one character or as two. Each name is spelled as the disk has it. */
  private storedAs(path: string): string {
    if (!/[^\0-\x7f]/.test(path)) return path;
    return path.split('/').reduce((folder, name) => {
      const names = this.folders.get(folder);
      const spellings = [name, name.normalize('NFC'), name.normalize('NFD')];
      return childOf(folder, spellings.find((each) => names?.has(each)) ?? name);
    }, '');
  }

  /** A change in the brain can alter what a link into it shows, or mend one that was broken. */
  private revisitLinks(changed: string[]): void {
    for (const [link, target] of [...this.links]) {
      const affected =
        target === undefined
          ? !this.omitted.has(link)
          : changed.some((path) => contains(path, target) || contains(target, path));
      if (affected) this.visit(link, Infinity);
    }
  }

  private omit(path: string, reason: LeftOut['reason'] | undefined): void {
    if (this.omitted.get(path) === reason) return;
    if (reason) this.omitted.set(path, reason);
    else this.omitted.delete(path);
    this.touched.add(this.linkList);
  }

  private branch(top: string): Branch | undefined {
    const branch = this.branches.get(top);
    void (branch?.version ?? this.branchList).value;
    return branch;
  }

  private visit(path: string, depth: number): void {
    const name = baseName(path);
    const parent = folderOf(path);
    if (IGNORED_FILE.test(name) || SKIPPED_NAME.test(baseName(parent))) return;
    const absolute = `${this.root}/${path}`;
    let stats: Stats | undefined;
    try {
      stats = lstatSync(absolute, { throwIfNoEntry: false });
    } catch (error) {
      if (isPassing(error)) return this.retry(path);
    }
    const isRecord = this.records?.take(path) && !stats?.isSymbolicLink();
    if (!stats || isRecord) return this.remove(path);
    if (path !== '') this.folders.get(parent)?.add(name);

    const isLink = stats.isSymbolicLink();
    if (isLink) stats = this.follow(path, absolute);
    else if (this.links.delete(path)) this.touched.add(this.linkList);
    // A known folder is judged when its own turn comes, and not again from its parent.
    if (stats?.isDirectory() && depth === 0 && this.folders.has(path)) return;

    const isBulk = !!stats?.isDirectory() && !SKIPPED_NAME.test(name) && this.bulk.isBulk(path);
    const leadsOut = isLink && !stats && !SKIPPED_NAME.test(name) && this.leadsOut(absolute);
    this.omit(path, isBulk ? 'bulk' : leadsOut ? 'link' : undefined);
    if (stats?.isDirectory() && !isBulk) this.visitFolder(path, depth);
    else {
      this.removeFolder(path);
      this.setFile(path, stats?.isFile() ? stats : undefined);
    }
  }

  /** A broken link is judged by what it says. */
  private leadsOut(link: string): boolean {
    const target =
      attempt(() => realpathSync.native(link)) ??
      attempt(() => resolve(dirname(link), readlinkSync(link)));
    return !!target && !contains(this.root, target.replaceAll('\\', '/'));
  }

  private follow(path: string, absolute: string): Stats | undefined {
    const real = attempt(() => withoutLinks(absolute));
    const isIn = (folder: string | undefined) => !!folder && !!real?.startsWith(`${folder}/`);
    // The programme has a brain's layout, so a file of it is judged by its path there.
    const base = isIn(this.root) ? this.root : [findProgramme(this.root)].find(isIn);
    const target = base && real?.slice(base.length + 1);
    if (base && base !== this.root) this.programmeLinks.set(path, base);
    else this.programmeLinks.delete(path);
    if (!this.links.has(path) || this.links.get(path) !== target) this.touched.add(this.linkList);
    this.links.set(path, target);
    if (target === undefined || target.split('/').some((part) => SKIPPED_NAME.test(part)))
      return undefined;
    const stats = attempt(() => statSync(absolute));
    // Linked folders are entered one link deep, which rules out cycles.
    const nested = this.resolve(folderOf(path)) !== folderOf(path);
    const holdsItself = contains(`${base}/${target}`, `${this.rootOf(folderOf(path))}/${path}`);
    return stats?.isDirectory() && (nested || holdsItself) ? undefined : stats;
  }

  private visitFolder(path: string, depth: number): void {
    const known = this.folders.get(path);
    const skipped = SKIPPED_NAME.test(baseName(path));
    if (!known) {
      this.setFile(path, undefined);
      this.folders.set(path, new Set());
      if (!path.includes('/')) this.touched.add(this.branchList);
    }
    // Watch before listing, so that nothing falls between the two.
    if (!skipped || path === STATE_FOLDER) this.observer?.folderAdded(path);
    if (skipped) return;
    const names = this.records?.look(path) ?? this.list(path) ?? [];
    this.bulk.readRules(path, names);
    for (const name of new Set([...names, ...(known ?? [])])) {
      this.visit(childOf(path, name), known ? depth - 1 : Infinity);
    }
  }

  private list(folder: string): string[] | undefined {
    try {
      return readdirSync(`${this.root}/${folder}`);
    } catch (error) {
      if (isPassing(error)) this.retry(folder);
      return undefined;
    }
  }

  private setFile(path: string, stats: Stats | undefined): void {
    const top = topOf(path);
    let branch = this.branches.get(top);
    const realPath = stats && this.resolve(path);
    if (!stats || !realPath) {
      if (branch?.files.has(path)) this.onChange?.(path, branch.files.get(path));
      if (branch?.files.delete(path)) this.touched.add(branch.version);
      return;
    }
    if (!branch) {
      this.branches.set(top, (branch = { files: new Map(), version: signal(0) }));
      this.touched.add(this.branchList);
    }
    const known = branch.files.get(path);
    if (known?.realPath === realPath && known.isCurrent(stats)) return;
    this.onChange?.(path, known);
    const File = IMAGE_FILE.test(path) ? ImageFile : DiskFile;
    branch.files.set(path, new File(this.rootOf(path), path, realPath, stats, this.retry));
    this.touched.add(branch.version);
  }

  private remove(path: string): void {
    this.omit(path, undefined);
    if (this.links.delete(path)) this.touched.add(this.linkList);
    this.removeFolder(path);
    this.setFile(path, undefined);
    this.folders.get(folderOf(path))?.delete(baseName(path));
  }

  private removeFolder(path: string): void {
    const names = this.folders.get(path);
    if (!names) return;
    for (const name of [...names]) this.remove(childOf(path, name));
    this.folders.delete(path);
    this.hasLostFolder = true;
    this.observer?.folderRemoved(path);
    if (!path.includes('/')) this.touched.add(this.branchList);
  }
}
