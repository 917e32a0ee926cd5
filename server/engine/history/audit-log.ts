import { signal } from '@preact/signals-core';
import {
  changeRecordSchema,
  type ChangeList,
  type ChangeLog,
  type ChangeRecord,
  type Outline,
} from '@/lib/brain/change';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { describeFault } from '@/server/system/faults';
import { Cache } from '../files/cache';
import { STATE_FOLDER } from '../files/file-index';
import { LogTail, type Position } from '../files/log-tail';
import { HistoryRepository } from './history-repository';

export const AUDIT_FILE = `${STATE_FOLDER}/audit.jsonl`;
const REMEMBERED_KEYS = 2000;
/** Less than this is quicker to read again than to cache. */
const WORTH_SAVING_BYTES = 1 << 17;
const READ_TOGETHER = 200;
const RETRY_MS = 1000;

/** Where each change is in the log. The first four lists have one item for each, oldest first. */
interface Contents {
  ids: string[];
  offsets: number[];
  lengths: number[];
  /** An index into `outlines`, which many changes share. */
  outlineAt: number[];
  outlines: Outline[];
}

type Retry = NonNullable<ChangeRecord['retry']>;

interface Saved {
  position: Position;
  contents: Contents;
  undos: [string, string][];
  retries: [string, Retry][];
}

function noContents(): Contents {
  return { ids: [], offsets: [], lengths: [], outlineAt: [], outlines: [] };
}

function outlineOf({ by, action, files, logs, tier }: ChangeRecord): Outline {
  return { by, action, paths: files.map(({ path }) => path), logs, setsTier: !!tier };
}

/**
 * Who wrote what and when, as every engine on this brain appends it. Only a table of contents is
 * in memory; a change is read from the log when it is asked for.
 */
export class AuditLog implements ChangeLog {
  readonly repository: HistoryRepository;
  private readonly tail: LogTail;
  private readonly cache: Cache<Saved>;
  private contents = noContents();
  private readonly outlineIndexes = new Map<string, number>();
  private undos = new Map<string, string>();
  private retries = new Map<string, Retry>();
  private unsavedBytes = 0;
  private readonly revision = signal(0);

  constructor(root: string, cacheFolder: string) {
    this.tail = new LogTail(`${root}/${AUDIT_FILE}`);
    this.cache = new Cache(cacheFolder, 'history');
    this.repository = new HistoryRepository(`${root}/${STATE_FOLDER}/history.git`);
  }

  /** Reads on from where the cache ends, or from the start if the log is no longer the same. */
  load(): void {
    const saved = this.cache.read()?.data;
    if (saved) {
      this.tail.position = saved.position;
      this.contents = saved.contents;
      [this.undos, this.retries] = [new Map(saved.undos), new Map(saved.retries)];
    }
    this.readOn(() => {});
    this.outlineIndexes.clear();
    this.save();
  }

  save(): void {
    if (this.unsavedBytes < WORTH_SAVING_BYTES) return;
    const { tail, contents, undos, retries } = this;
    this.cache.write({
      position: tail.position,
      contents,
      undos: [...undos],
      retries: [...retries],
    });
    this.unsavedBytes = 0;
  }

  tracked(): ChangeLog {
    void this.revision.value;
    return this;
  }

  outlines(): readonly Outline[] {
    return this.contents.outlines;
  }

  changes(wanted: (outline: Outline) => boolean = () => true): ChangeList {
    const { outlines, outlineAt } = this.contents;
    const isWanted = outlines.map((outline) => wanted(outline));
    const found: number[] = [];
    for (let index = outlineAt.length - 1; index >= 0; index--) {
      if (isWanted[outlineAt[index] ?? -1]) found.push(index);
    }
    const slice = (from: number, to: number) => this.read(found.slice(from, to));
    return {
      length: found.length,
      slice,
      *[Symbol.iterator]() {
        for (let at = 0; at < found.length; at += READ_TOGETHER)
          yield* slice(at, at + READ_TOGETHER);
      },
    };
  }

  find(id: string): ChangeRecord | undefined {
    const index = this.contents.ids.lastIndexOf(id);
    return index === -1 ? undefined : this.read([index])[0];
  }

  /** An undo that was itself undone no longer counts. */
  undoneBy(id: string): string | undefined {
    const undo = this.undos.get(id);
    return undo && !this.undoneBy(undo) ? undo : undefined;
  }

  version(blob: string): Buffer {
    return this.repository.readVersion(blob);
  }

  earlierTry(by: string, key: string): ChangeRecord['retry'] {
    return this.retries.get(`${by} ${key}`);
  }

  /** Reads the new records, and returns the paths that they wrote. */
  poll(): string[] {
    const paths: string[] = [];
    this.readOn(({ files, logs, tier }) =>
      paths.push(...files.map(({ path }) => path), ...logs, ...(tier ? [tier.path] : [])),
    );
    return paths;
  }

  private readOn(onRecord: (record: ChangeRecord) => void): void {
    const [before, count] = [this.contents, this.contents.ids.length];
    this.tail.readOn({
      restart: () => {
        this.contents = noContents();
        for (const map of [this.outlineIndexes, this.undos, this.retries]) map.clear();
      },
      take: (line, offset, length) => {
        this.unsavedBytes += length;
        const record = changeRecordSchema.safeParse(line).data;
        if (!record) return;
        this.remember(record, offset, length);
        onRecord(record);
      },
    });
    if (this.contents !== before || this.contents.ids.length > count) this.announce();
  }

  private announce(): void {
    this.revision.value = this.revision.peek() + 1;
  }

  private remember(change: ChangeRecord, offset: number, length: number): void {
    const { id, by, retry, undoes } = change;
    if (retry) this.retries.set(`${by} ${retry.key}`, retry);
    if (this.retries.size > REMEMBERED_KEYS)
      this.retries.delete(this.retries.keys().next().value ?? '');
    if (change.files.length === 0 && !change.tier) return;

    const { ids, offsets, lengths, outlineAt, outlines } = this.contents;
    if (undoes && undoes !== id && ids.lastIndexOf(undoes) !== -1) this.undos.set(undoes, id);
    const outline = outlineOf(change);
    const key = JSON.stringify(outline);
    const index = this.outlineIndexes.get(key) ?? outlines.push(outline) - 1;
    this.outlineIndexes.set(key, index);
    ids.push(id);
    offsets.push(offset);
    lengths.push(length);
    outlineAt.push(index);
  }

  private read(indexes: number[]): ChangeRecord[] {
    if (indexes.length === 0) return [];
    const { offsets, lengths } = this.contents;
    try {
      return this.tail
        .linesAt(indexes.map((index) => [offsets[index] ?? 0, lengths[index] ?? 0]))
        .flatMap((line) => changeRecordSchema.safeParse(line).data ?? [])
        .map(({ retry: _retry, ...change }) => change);
    } catch (error) {
      // A view that failed is computed again only when something that it read changes.
      setTimeout(() => this.announce(), RETRY_MS).unref();
      throw new Refusal(
        'unavailable',
        say('engine.history-cannot-read-try', { cause: describeFault(error) }),
      );
    }
  }
}
