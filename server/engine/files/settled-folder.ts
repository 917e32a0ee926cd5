import { lstatSync, type Stats } from 'node:fs';
import { signal } from '@preact/signals-core';
import { originalOf } from '@/lib/brain/copies';
import type { Settled, Summary } from '@/lib/brain/shelf';
import type { Shelving } from '@/lib/brain/shelving';
import { attempt } from '@/server/system/faults';
import { Cache } from './cache';
import { fromColumns, toColumns, type Columns } from './columns';
import { DiskFile, stampOf } from './disk-file';
import { PagedRecords, type Contents } from './paged-records';

/** Records are settled when the folder has gained this many names, so a young brain has none. */
const BATCH = 200;
/** The newest records stay as they are, since the panels show them in full. */
const KEPT = 50;
const MOST_OPENED = 300;

/** `stamp` changes when one of the record's files does. */
type Held = Summary & { stamp: number };

interface Saved {
  /** The folder's own stamp, which changes when a name in it comes or goes. */
  listed: string | undefined;
  unsettled: string[];
  contents: Contents;
}

/** Small enough for the runtime to keep without an object of its own. */
function stampOfAll(files: (Stats | undefined)[]): number {
  const text = files.map((stats) => stats && stampOf(stats)).join();
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 2;
}

/** The settled records of one shelf. The file index holds the rest of the folder. */
export class SettledFolder {
  readonly path: string;
  private readonly version = signal(0);
  private readonly cache: Cache<Saved, Columns>;
  /**
   * The same records in two forms. A start has only `paged`, which readers get. `byId` is made from
   * it when the records must be changed, and `paged` is made anew after a change.
   */
  private paged: PagedRecords<Held> | undefined;
  private byId: Map<string, Held> | undefined;
  /** The files that were last asked for, by record. */
  private readonly opened = new Map<string, Map<string, DiskFile>>();
  private listed: string | undefined;
  /** How many names were left the last time that records were settled. */
  private leftOver = 0;
  private unsaved = false;
  private unannounced = false;
  /** A short session would never reach the end if each began at the start. */
  private sweptTo = Math.floor(Math.random() * 2 ** 30);

  constructor(
    private readonly root: string,
    private readonly shelving: Shelving,
    cacheFolder: string,
    private readonly retry: (path: string) => void,
  ) {
    this.path = shelving.folder;
    this.cache = new Cache(cacheFolder, this.path);
  }

  settled(): Settled<Summary> {
    void this.version.value;
    return this.inPages();
  }

  /** Whether a name in the folder belongs to a settled record. */
  holds(name: string): boolean {
    return !!this.find(this.idOf(name));
  }

  /** The settled record that a path of the brain belongs to. */
  ownerOf(path: string): string | undefined {
    if (!path.startsWith(`${this.path}/`)) return undefined;
    void this.version.value;
    const id = this.idOf(path.slice(this.path.length + 1).split('/', 1)[0] ?? '');
    return this.find(id) && id;
  }

  /** A record that turns out to have changed is also handed back to the index, a moment later. */
  open(id: string, path: string): DiskFile | undefined {
    if (!this.opened.has(id)) {
      if (this.hasChanged(id)) this.retry(path);
      if (this.opened.size >= MOST_OPENED)
        this.opened.delete(this.opened.keys().next().value ?? '');
      this.opened.set(id, new Map());
    }
    const files = this.opened.get(id);
    const file = files?.get(path) ?? this.fileAt(path, this.stat(path), this.retry);
    if (file) files?.set(path, file);
    return file;
  }

  /** Makes the record that has this name an ordinary one again, and gives the paths of its files. */
  release(name: string): string[] {
    const id = this.idOf(name);
    this.drop(id);
    return this.pathsOf(id);
  }

  /**
   * The names in the folder that are not settled, after settling what can be. `known` is what the
   * index has there, and undefined when it first comes to the folder.
   */
  list(known: Set<string> | undefined, readNames: () => string[] | undefined): string[] {
    let names = known ? [...known] : this.restore();
    const stamp = this.folderStamp();
    if (stamp !== this.listed || this.isEmpty()) {
      const all = readNames();
      if (!all) return names;
      // While the engine runs, the system tells of each file. Nobody told of what came before.
      const present = known && new Set(all.map((name) => this.idOf(name)));
      for (const id of this.held.keys()) {
        if (present ? !present.has(id) : this.hasChanged(id)) this.drop(id);
      }
      names = all.filter((name) => !this.holds(name));
      this.listed = stamp;
      this.unsaved ||= !this.isEmpty();
    }
    this.leftOver = Math.min(this.leftOver, names.length);
    return names.length < this.leftOver + BATCH ? names : this.settle(names);
  }

  /** Compares the next `most` records with the disk, and gives a path of each that has changed. */
  sweep(most: number): string[] {
    const { all } = this.settled();
    // Asked for everything, it trusts nothing: the folder is listed again too.
    if (most === Infinity) this.listed = undefined;
    const changed: string[] = [];
    for (let left = Math.min(most, all.length); left > 0; left--) {
      const next = this.sweptTo++ % all.length;
      const id = all.slice(next, next + 1)[0]?.id ?? '';
      if (this.hasChanged(id)) changed.push(...this.pathsOf(id).slice(0, 1));
    }
    return changed;
  }

  /** The folder is gone. */
  clear(): void {
    for (const id of this.held.keys()) this.drop(id);
    this.listed = undefined;
  }

  /** Tells the readers, if records were settled or released since the last call. */
  announce(): void {
    if (this.unannounced) this.version.value = this.version.peek() + 1;
    this.unannounced = false;
  }

  /** `unsettled` is the rest of the folder. */
  save(unsettled: string[]): void {
    if (!this.unsaved) return;
    const paged = this.inPages();
    const { contents } = paged;
    this.cache.write({ listed: this.listed, unsettled, contents }, paged.pages().map(toColumns));
    this.unsaved = false;
  }

  private restore(): string[] {
    const { data, pages = [] } = this.cache.read() ?? {};
    const { listed, unsettled = [], contents } = data ?? {};
    const unread = pages.map((page) => () => fromColumns(page()) as Held[]);
    [this.paged, this.byId] = [contents && new PagedRecords(contents, unread), undefined];
    [this.listed, this.leftOver, this.unannounced] = [listed, unsettled.length, true];
    return unsettled;
  }

  /** Its first use parses every page. */
  private get held(): Map<string, Held> {
    return (this.byId ??= new Map(
      this.paged?.pages().flatMap((page) => page.map((each) => [each.id, each])),
    ));
  }

  private inPages(): PagedRecords<Held> {
    return (this.paged ??= PagedRecords.of<Held>(this.shelving, this.held.values()));
  }

  private find(id: string): Held | undefined {
    return (this.byId ?? this.paged)?.get(id);
  }

  private isEmpty(): boolean {
    return (this.byId?.size ?? this.inPages().all.length) === 0;
  }

  private settle(names: string[]): string[] {
    const ids = new Set(names.map((name) => this.idOf(name)));
    const ended = [...ids]
      .flatMap((id) => this.summarise(id) ?? [])
      .sort((a, b) => this.shelving.timeOf(b) - this.shelving.timeOf(a));
    for (const record of ended.slice(KEPT)) this.held.set(record.id, record);
    if (ended.length > KEPT) this.changed();
    const left = names.filter((name) => !this.holds(name));
    this.leftOver = left.length;
    this.save(left);
    return left;
  }

  private summarise(id: string): Held | undefined {
    const paths = this.pathsOf(id);
    // Templates, hidden files and what may be a stray copy are for their readers to judge.
    if (!/^[^_.]/.test(id) || originalOf(`${id}.yml`) !== `${id}.yml`) return undefined;
    const stats = paths.map((path) => this.stat(path));
    const files = paths.map((path, index) => this.fileAt(path, stats[index]));
    if (stats.some((each) => each?.isSymbolicLink())) return undefined;
    const summary = this.shelving.summarise(files);
    if (!summary || files.some((file) => file?.wasRead && file.problem)) return undefined;
    // A piece cut from a text keeps the whole text in memory, and a copy does not.
    return JSON.parse(JSON.stringify({ ...summary, stamp: stampOfAll(stats) })) as Held;
  }

  private drop(id: string): void {
    this.held.delete(id);
    this.opened.delete(id);
    this.changed();
  }

  private changed(): void {
    this.paged = undefined;
    this.unsaved = this.unannounced = true;
  }

  private hasChanged(id: string): boolean {
    return this.find(id)?.stamp !== stampOfAll(this.pathsOf(id).map((path) => this.stat(path)));
  }

  /** Empty for a name that is no record's. */
  private idOf(name: string): string {
    const ending = this.shelving.endings.find((each) => name.endsWith(each));
    return ending === undefined ? '' : name.slice(0, name.length - ending.length);
  }

  private pathsOf(id: string): string[] {
    return this.shelving.endings.map((ending) => `${this.path}/${id}${ending}`);
  }

  private folderStamp(): string | undefined {
    const stats = this.stat(this.path);
    return stats && stampOf(stats);
  }

  private stat(path: string): Stats | undefined {
    return attempt(() => lstatSync(`${this.root}/${path}`, { throwIfNoEntry: false }));
  }

  private fileAt(path: string, stats: Stats | undefined, retry?: (path: string) => void) {
    return stats?.isFile() ? new DiskFile(this.root, path, path, stats, retry) : undefined;
  }
}
