import { setTimeout as sleep } from 'node:timers/promises';
import { computed, signal } from '@preact/signals-core';
import type { Indexing } from '@/lib/brain/brain';
import {
  changeRecordSchema,
  type ChangeFilter,
  type ChangeLog,
  type ChangePart,
  type ChangeRecord,
} from '@/lib/brain/change';
import type { Span } from '@/lib/brain/outside';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { IndexDatabase } from '@/server/store/index-database';
import { describeFault } from '@/server/system/faults';
import { STATE_FOLDER } from '../files/file-index';
import { LogTail, START } from '../files/log-tail';
import { backgroundTurn, giveWay, Pending } from '../pending';
import { AuditRows, type Place } from './audit-rows';
import { HistoryRepository } from './history-repository';

export const AUDIT_FILE = `${STATE_FOLDER}/audit.jsonl`;
const RETRY_MS = 1000;
/** Between two slices, so that other processes get their turn at the index. */
const PAUSE_MS = 4;
const FOLLOWING_MS = 100;

/** Who wrote what and when, as every engine on this brain appends it. */
export class AuditLog implements ChangeLog {
  readonly repository: HistoryRepository;
  readonly percentRead = signal<number | undefined>(undefined);
  readonly giveWay = giveWay;
  private readonly rows: AuditRows;
  private readonly tail: LogTail;
  /** Follows what is written while this engine runs, whichever process indexes it. */
  private readonly news: LogTail;
  private readonly retries = signal(0);
  private readonly undos = computed(() => this.whole(() => this.rows.undos()));
  private reached = 0;
  private reading: Promise<void> | undefined;
  private closed = false;

  constructor(
    root: string,
    private readonly index: IndexDatabase,
  ) {
    this.rows = new AuditRows(index);
    this.tail = new LogTail(`${root}/${AUDIT_FILE}`);
    this.news = new LogTail(`${root}/${AUDIT_FILE}`);
    this.news.position = this.news.end() ?? START;
    this.repository = new HistoryRepository(`${root}/${STATE_FOLDER}/history.git`);
    index.onEmptied(() => void this.readOn());
  }

  /** Indexes the new lines: a few at once, and more in the background, which it then returns. */
  readOn(): Promise<void> | undefined {
    if (!this.closed && !this.reading && !this.readSlice()) this.reading = this.readRest();
    return this.reading;
  }

  /** Reads the new records, and returns the paths that they wrote. */
  poll(): string[] {
    const paths: string[] = [];
    this.news.readOn({
      restart: () => {},
      take(line) {
        const { files = [], logs = [], tier } = changeRecordSchema.safeParse(line).data ?? {};
        paths.push(...files.map(({ path }) => path), ...logs, ...(tier ? [tier.path] : []));
      },
    });
    void this.readOn();
    return paths;
  }

  indexing(): Indexing | undefined {
    const done = this.percentRead.value;
    return done === undefined ? undefined : { done, total: 100 };
  }

  authors(): string[] {
    return this.whole(() => this.rows.authors.value);
  }

  part(
    { hasPath, ...filter }: ChangeFilter,
    size: number,
    before = Number.MAX_SAFE_INTEGER,
  ): ChangePart {
    const places = this.whole(() => this.rows.part(filter, size, before));
    // A search finds only the row of a change's first file.
    const wanted =
      !hasPath || filter.words?.length
        ? places
        : places.filter(({ path }) => !path || hasPath(path));
    return { changes: this.read(wanted), rest: places[size - 1]?.offset };
  }

  within(span: Span, hasPath: (path: string) => unknown = () => true): ChangeRecord[] {
    return this.read(this.rows.within(span).filter(({ path }) => hasPath(path)));
  }

  find(id: string): ChangeRecord | undefined {
    return this.read(this.whole(() => this.rows.find(id)))[0];
  }

  /** An undo that was itself undone no longer counts. */
  undoneBy(id: string): string | undefined {
    const undo = this.undos.value.get(id);
    return undo && !this.undoneBy(undo) ? undo : undefined;
  }

  version(blob: string): Buffer {
    return this.repository.readVersion(blob);
  }

  earlierTry(by: string, key: string): ChangeRecord['retry'] {
    // A write has waited for the reading, so there is more only if the index was lost just now.
    let from = this.reached;
    while (!this.readSlice() && this.reached !== from) from = this.reached;
    return this.recordsAt(this.rows.retry(by, key))[0]?.retry;
  }

  close(): void {
    this.closed = true;
  }

  /** An answer from part of the log could be wrong, so it is pending until all has been read. */
  private whole<T>(query: () => T): T {
    if (this.reading) throw new Pending(this.reading);
    const answer = query();
    const wasEmptied = this.rows.position().offset < this.reached;
    if (wasEmptied && !this.closed) throw new Pending(sleep().then(() => this.readOn()));
    return answer;
  }

  private readSlice(): boolean {
    const [read, end] = [this.rows.position(), this.tail.end()];
    const isRead = read.offset === end?.offset && read.mark === end.mark;
    const isWhole = isRead || this.rows.addSlice(this.tail);
    this.reached = isRead ? read.offset : this.tail.position.offset;
    this.index.poll();
    return isWhole;
  }

  private async readRest(): Promise<void> {
    try {
      for (let isReader = true; ;) {
        const done = this.reached;
        this.percentRead.value = Math.floor((100 * done) / (this.tail.end()?.offset || Infinity));
        await sleep(isReader ? PAUSE_MS : FOLLOWING_MS);
        await backgroundTurn();
        if (this.closed) return;
        // While another process is reading, this one only follows.
        this.reached = this.rows.position().offset;
        if (this.reached === done && this.readSlice()) return;
        isReader = this.reached !== done && this.reached === this.tail.position.offset;
      }
    } finally {
      this.reading = undefined;
      this.percentRead.value = undefined;
    }
  }

  private read(places: Place[]): ChangeRecord[] {
    const oncePerChange = places.filter(({ offset }, at) => offset !== places[at - 1]?.offset);
    return this.recordsAt(oncePerChange).map(({ retry: _retry, ...change }) => change);
  }

  private recordsAt(places: Place[]): ChangeRecord[] {
    if (places.length === 0) return [];
    try {
      return this.tail
        .linesAt(places.map(({ offset, length }) => [offset, length]))
        .flatMap((line) => changeRecordSchema.safeParse(line).data ?? []);
    } catch (error) {
      // A view that failed is computed again only when something that it read changes.
      const tries = this.retries.value;
      setTimeout(() => (this.retries.value = tries + 1), RETRY_MS).unref();
      throw new Refusal(
        'unavailable',
        say('engine.history-unreadable', { cause: describeFault(error) }),
      );
    }
  }
}
