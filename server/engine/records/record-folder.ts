import { opendirSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import type { Indexing } from '@/lib/brain/brain';
import { stem } from '@/lib/brain/paths';
import { attempt } from '@/server/system/faults';
import { RecordTable, type RecordSurroundings } from './record-table';
/** A folder with no more names than this is compared with its rows at once, at every look. */
const FEW = 200;
const CHUNK = 100;
/** In one rescan of a large folder. Ten years of hourly runs take three hours. */
const SWEPT = 500;
const LAST_NAME = '\u{10ffff}';

/** Finds which files of one folder of records have changed. A large folder is gone through in steps. */
export class RecordFolder {
  /** Set while rows may be missing or wrong, as at a first start. */
  progress: Indexing | undefined;
  /** Each step gives the paths that have changed. */
  steps: AsyncGenerator<string[]> | undefined;
  /** The folder's own stamp, which changes when a name in it comes or goes. */
  private listedAt: string | undefined;
  private sweptTo: string | undefined;

  constructor(
    readonly path: string,
    readonly table: RecordTable,
    private readonly around: RecordSurroundings,
  ) {}

  /** The names that the file index should visit. It does so at a start, and then at each rescan. */
  look(): string[] {
    const { stamps } = this.around;
    const few = this.listIfFew();
    if (few)
      return [...few, ...stamps.names(this.path, '', LAST_NAME, -1)].filter(
        this.outdatedAmong(few),
      );
    const [stamp, stored] = [this.stamp(), stamps.listing(this.path)];
    const isFirstLook = this.listedAt === undefined;
    // While the engine runs, the system tells of each file. Nobody told of what came before.
    if (stamp !== (this.listedAt ?? stored.stamp)) this.compare(isFirstLook);
    this.listedAt = stamp;
    return isFirstLook ? stored.others : [...stored.others, ...this.sweep()];
  }

  /** Goes through the whole folder. Without `distrust`, only for names that came or went. */
  compare(distrust: boolean): void {
    if (this.steps && !distrust) return;
    this.progress = distrust ? { done: 0, total: 0 } : undefined;
    this.steps = this.walk(distrust);
  }

  /** The rows are up to date with all that the system has told, so the next start can trust them. */
  noteListing(): void {
    const { stamps, files } = this.around;
    if (this.progress || this.listedAt === undefined) return;
    stamps.setListing(this.path, this.stamp(), files.namesIn(this.path));
  }

  private stamp(): string | undefined {
    return this.table.stampOf(this.table.stat(this.path));
  }

  private listIfFew(): string[] | undefined {
    const names: string[] = [];
    const folder = attempt(() => opendirSync(`${this.around.files.root}/${this.path}`));
    for (let entry; names.length <= FEW && (entry = folder?.readSync());) names.push(entry.name);
    folder?.closeSync();
    const isGone = !folder && !this.stamp();
    if (names.length > FEW || (!folder && !isGone)) return undefined;
    return this.around.stamps.names(this.path, '', LAST_NAME, FEW + 1).length > FEW
      ? undefined
      : names;
  }

  /** A name that has no row counts too: it may be a new record, or a file for the file index. */
  private outdatedAmong(names: string[], distrust = true): (name: string) => boolean {
    const known = this.around.stamps.stampsOf(this.path, names);
    const differs = (name: string) =>
      known.get(name) !== this.table.stampOf(this.table.stat(`${this.path}/${name}`));
    return (name) => !known.has(name) || !this.table.ownsName(name) || (distrust && differs(name));
  }

  /** The next few files, for edits in place that nobody reported. A short session starts anywhere. */
  private sweep(): string[] {
    const { stamps } = this.around;
    this.sweptTo ??= stamps.anyName(this.path);
    const names = stamps.names(this.path, this.sweptTo, LAST_NAME, SWEPT);
    this.sweptTo = names.length === SWEPT ? (names.at(-1) ?? '') : '';
    return names.filter(this.outdatedAmong(names));
  }

  private async *walk(distrust: boolean): AsyncGenerator<string[]> {
    const { stamps, files } = this.around;
    const inFolder = (names: string[]) => names.map((name) => `${this.path}/${name}`);
    const all = await readdir(`${files.root}/${this.path}`).catch(() => []);
    const present = new Set<string>();
    // From the end, since names often hold a time. A record's files stay together.
    for (let end = all.length, start; end > 0; end = start) {
      start = Math.max(0, end - CHUNK);
      while (start > 0 && stem(all[start - 1] ?? '') === stem(all[start] ?? '')) start--;
      const names = all.slice(start, end);
      for (const name of names) present.add(name);
      if (this.progress) this.progress = { done: all.length - end, total: all.length };
      yield inFolder(names.filter(this.outdatedAmong(names, distrust)));
    }
    for (
      let names = [''];
      (names = stamps.names(this.path, names.at(-1) ?? '', LAST_NAME, SWEPT)).length > 0;
    )
      yield inFolder(names.filter((name) => !present.has(name)));
  }
}
