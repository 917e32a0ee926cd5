import { setTimeout as sleep } from 'node:timers/promises';
import { computed, signal } from '@preact/signals-core';
import { classOfName } from '@/lib/access/classes';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { followFiles } from '@/lib/brain/follow-files';
import { LEVELS_FILE } from '@/lib/brain/generation';
import type { TextFile } from '@/lib/brain/indexed-text';
import { MARKDOWN_FILE, YAML_FILE } from '@/lib/brain/paths';
import type { IndexedFile, WordIndex } from '@/lib/brain/word-index';
import { Refusal } from '@/lib/contract/errors';
import type { IndexDatabase } from '@/server/store/index-database';
import { toRefusal } from '@/server/system/faults';
import { DiskFile } from '../files/disk-file';
import { backgroundTurn, Pending } from '../pending';
import { MemoryWords } from './memory-words';
import { StoredWords, type DocumentRow } from './stored-words';

/** How long the indexing goes on before the server's other work has its turn. */
const SPELL_MS = 25;
const PROGRESS_STEPS = 50;

type Version = { file: BrainFile; stamp: string };

const stampOf = (file: BrainFile) => (file instanceof DiskFile ? file.stamp : file.revision);
/** Of the owner's private life, not even a name is stored. */
const isText = ({ path }: BrainFile) =>
  (MARKDOWN_FILE.test(path) || YAML_FILE.test(path)) && classOfName(path) !== 'private';

/** Keeps the words of the brain's files in step with them. Whichever process needs a file first indexes it. */
export class FileWords implements WordIndex {
  readonly rows: WordIndex['rows'];
  private readonly stored: StoredWords;
  private readonly memory = new MemoryWords();
  /** By path: the files as they are, the rows as they were last read, and where the two differ. */
  private readonly versions = new Map<string, Version>();
  private readonly known = new Map<string, DocumentRow>();
  private readonly behind = new Set<string>();
  private readonly commonFiles = new Map<number, IndexedFile>();
  private readonly otherFiles = new Map<number, IndexedFile>();
  private commonPassages = 0;
  private otherChanges = 0;
  private lastId = 0;
  private work: { done: Promise<void>; since: number } | undefined;
  private readonly progress = signal(0);
  private readonly emptyings = signal(0);
  private failure: Refusal | undefined;
  private closed = false;
  private readonly follow: () => void;

  /** A new object whenever a file or a row has changed. */
  private readonly state = computed(() => {
    void this.emptyings.value;
    this.follow();
    this.takeRows();
    return {};
  });
  private readonly otherState = computed(() => (void this.state.value, this.otherChanges));

  constructor(
    private readonly brain: Brain,
    private readonly database: IndexDatabase,
  ) {
    this.stored = new StoredWords(database);
    this.rows = { common: this.stored.common, gated: this.stored.gated, memory: this.memory.rows };
    const made = new WeakMap<BrainFile, Version>();
    // The levels decide who may read a file, and so where its words go.
    const levels = computed(() =>
      ['yml', 'yaml'].map((ending) => brain.file(`${LEVELS_FILE}.${ending}`)?.revision).join(''),
    );
    const versionOf = (file: BrainFile) => {
      const stamp = stampOf(file) + levels.value;
      if (made.get(file)?.stamp !== stamp) made.set(file, { file, stamp });
      return made.get(file) ?? [];
    };
    this.follow = followFiles(brain, (files) => files.filter(isText).flatMap(versionOf), {
      add: (version) =>
        this.change(version.file.path, () => this.versions.set(version.file.path, version)),
      remove: ({ file: { path } }) => this.change(path, () => this.versions.delete(path)),
    });
    database.onEmptied(() => {
      for (const path of [...this.known.keys()]) this.change(path, () => this.known.delete(path));
      this.lastId = 0;
      this.emptyings.value++;
    });
  }

  catchUp(patienceMs: number): number | undefined {
    const work = this.start();
    if (!work) return undefined;
    if (this.failure) throw this.failure;
    const left = work.since + patienceMs - performance.now();
    if (left <= 0) return this.progress.value;
    const patience = Number.isFinite(left) ? [sleep(left, undefined, { ref: false })] : [];
    throw new Pending(Promise.race([work.done, ...patience]));
  }

  /** Indexes, in the background, the files that have changed. */
  start() {
    void this.state.value;
    if (this.behind.size === 0 || this.closed) return undefined;
    this.work ??= { since: performance.now(), done: this.index() };
    return this.work;
  }

  common() {
    void this.state.value;
    return { files: this.commonFiles, passages: this.commonPassages };
  }

  others() {
    void this.otherState.value;
    return [...this.otherFiles.values()];
  }

  inMemory = (key: string, file: TextFile) => this.memory.keep(key, file);

  close(): void {
    this.closed = true;
    this.memory.close();
  }

  private takeRows(): void {
    for (const row of this.stored.rowsAfter(this.lastId)) {
      this.change(row.path, () => this.known.set(row.path, row));
      this.lastId = row.id;
    }
  }

  /** Only a row that is of the file as it is now can be found. */
  private change(path: string, apply: () => void): void {
    const count = (sign: 1 | -1) => {
      const row = this.known.get(path);
      const isCurrent = row?.stamp === this.versions.get(path)?.stamp;
      if (isCurrent) this.behind.delete(path);
      else this.behind.add(path);
      if (!isCurrent || !row?.place) return;
      const files = row.place === 'common' ? this.commonFiles : this.otherFiles;
      if (sign > 0) files.set(row.id, { ...row, place: row.place });
      else files.delete(row.id);
      if (row.place === 'common') this.commonPassages += sign * row.passages;
      else this.otherChanges++;
    };
    count(-1);
    apply();
    count(1);
  }

  private async index(): Promise<void> {
    let hasRemoved = false;
    try {
      for (
        await backgroundTurn();
        this.state.peek() && this.behind.size > 0 && !this.closed;
        await backgroundTurn()
      ) {
        const until = performance.now() + SPELL_MS;
        const gone: string[] = [];
        this.database.transaction(() => {
          for (const path of this.behind) {
            if (performance.now() > until) break;
            if (this.stored.store(this.brain, path, this.versions.get(path))) hasRemoved = true;
            if (!this.versions.has(path)) gone.push(path);
          }
        });
        for (const path of gone) this.change(path, () => this.known.delete(path));
        this.takeRows();
        const done = 1 - Math.min(1, this.behind.size / (this.versions.size || 1));
        this.progress.value = Math.floor(done * PROGRESS_STEPS) / PROGRESS_STEPS;
      }
      // A note may have become the kernel's, or have moved to the owner's private life.
      if (hasRemoved && !this.closed) this.database.scrub();
      this.work = undefined;
    } catch (error) {
      // The index mends the faults of the disk itself, so trying again would not help.
      this.failure = toRefusal(error);
    }
  }
}
