import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { signal } from '@preact/signals-core';
import { z } from 'zod';
import { versionText } from '@/lib/access/changes';
import { classOfName } from '@/lib/access/classes';
import { classOf, marksKernel } from '@/lib/access/policy';
import { maskText } from '@/lib/base/secrets/mask';
import { MINUTE } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import type { OutsideChange, OutsideFile } from '@/lib/brain/outside';
import { MARKDOWN_FILE, YAML_FILE } from '@/lib/brain/paths';
import { attempt } from '@/server/system/faults';
import { revisionOf, type DiskFile } from '../files/disk-file';
import type { FileIndex } from '../files/file-index';
import { readJson, writeJson } from '../stored-json';
import type { Source } from './source';

const MOST_CHANGES = 2000;
/** Of more files at once, as after a checkout, only the names are kept. */
const MOST_READ = 100;
const MOST_NAMED = 1000;
const LARGEST_KEPT_BYTES = 128 * 1024;
/** By then, another engine has recorded a write of its own. */
const DEBOUNCE_MS = 1000;
const SAVE_MS = 5000;
/** Saves of one file within this time are one change. */
const SITTING = 5 * MINUTE;
/** What was ticked in these is told from their earlier text, so it must have been read. */
const TODO_FOLDERS = ['todo', 'workspace/backlog'];
const MOST_TODO_FILES = 500;

const versionSchema = z
  .string()
  .regex(/^[0-9a-f]{16}$/)
  .nullish();

const storedSchema = z.object({
  version: z.literal(1),
  lookedAt: z.number(),
  changes: z.array(
    z.object({
      id: z.string(),
      source: z.literal('disk'),
      at: z.number().min(0).max(1e14),
      files: z.array(z.object({ path: z.string(), before: versionSchema, after: versionSchema })),
      marked: z.boolean(),
      private: z.boolean(),
    }),
  ),
});

/** Null stands for no file, and undefined for a text that is not known. */
type Text = string | null | undefined;

/** Claims and locks change all day, and the journal has them already. */
function isFollowed(path: string): boolean {
  return (
    (MARKDOWN_FILE.test(path) || YAML_FILE.test(path)) &&
    !['secret', 'ledger', 'state'].includes(classOfName(path))
  );
}

/**
 * The notes and YAML files that other programs have changed. The record is kept in COSMOS_HOME,
 * since looking at a brain must change nothing in it.
 */
export class DiskChanges implements Source<readonly OutsideChange[]> {
  readonly data = signal<readonly OutsideChange[]>([]);
  readonly trouble = signal(undefined);
  /** For each path that has changed, what it held before. */
  private readonly pending = new Map<string, Text>();
  private debounce: NodeJS.Timeout | undefined;
  private saving: NodeJS.Timeout | undefined;
  private started = false;

  constructor(
    private readonly brain: Brain,
    private readonly index: FileIndex,
    private readonly folder: string,
    /** Takes in the writes that other engines have recorded. */
    private readonly catchUp: () => void,
  ) {}

  /** Call it once the index is loaded. It finds what was saved while no engine ran. */
  start(): void {
    const stored = readJson(`${this.folder}/changes.json`, storedSchema);
    this.data.value = stored?.changes ?? [];
    this.started = true;
    for (const { path, modifiedAt } of stored ? this.index.under('') : [])
      if (stored && modifiedAt > stored.lookedAt && isFollowed(path))
        this.pending.set(path, undefined);
    this.record(true);
    const todoFiles = TODO_FOLDERS.flatMap((folder) => this.index.under(folder));
    for (const file of todoFiles.slice(0, MOST_TODO_FILES)) void file.text;
    this.index.onChange = (path, before) => this.note(path, before);
  }

  /** It runs before each write, so that a change made outside is never taken for part of one. */
  refresh(): Promise<void> {
    if (this.pending.size > 0) {
      attempt(() => {
        this.catchUp();
        this.record(false);
      });
    }
    return Promise.resolve();
  }

  /** These were written through Cosmos. */
  forget(paths: string[]): void {
    for (const path of paths) this.pending.delete(path);
  }

  texts(ids: string[]): Map<string, string> {
    return new Map(
      ids.flatMap((id) => {
        const text = attempt(() => readFileSync(`${this.folder}/texts/${id}`, 'utf8'));
        return text === undefined ? [] : [[id, text] as const];
      }),
    );
  }

  close(): void {
    this.index.onChange = undefined;
    clearTimeout(this.debounce);
    if (!this.started) return;
    this.started = false;
    attempt(() => this.record(false));
    this.save();
  }

  private note(path: string, before: DiskFile | undefined): void {
    if (!isFollowed(path)) return;
    const text = before?.wasRead && !before.problem ? before.text : undefined;
    if (!this.pending.has(path)) this.pending.set(path, before ? text : null);
    this.debounce ??= setTimeout(() => {
      this.debounce = undefined;
      void this.refresh();
    }, DEBOUNCE_MS).unref();
  }

  /** The last write through Cosmos of each of these paths. */
  private lastWrites(paths: Set<string>): Map<string, { at: number; after: string | null }> {
    const found = new Map<string, { at: number; after: string | null }>();
    const changes = this.brain.history().changes((each) => each.paths.some((p) => paths.has(p)));
    for (const { at, files } of changes.slice(0, Math.min(paths.size * 4, MOST_NAMED)))
      for (const { path, after } of files)
        if (!found.has(path)) found.set(path, { at: Date.parse(at), after });
    return found;
  }

  private record(wasAway: boolean): void {
    const pending = new Map(this.pending);
    this.pending.clear();
    if (pending.size === 0) return;
    const { brain } = this;
    const writes = this.lastWrites(new Set(pending.keys()));
    const fresh: OutsideChange[] = [];
    for (const [path, earlier] of [...pending].slice(0, MOST_NAMED)) {
      const file = this.index.file(path);
      // A file that is reached through a link is recorded under its own name.
      if (file && file.realPath !== path) continue;
      const write = writes.get(path);
      const isRead = pending.size <= MOST_READ || !!write;
      const mask = (text: Text) => text && maskText(text);
      const after = file ? (isRead && !file.problem ? mask(file.text) : undefined) : null;
      const written = write && attempt(() => versionText(brain, write.after));
      const last = this.lastRecorded(path);
      const lastIsWrite = !!write && write.at >= (last?.at ?? 0);
      const lastText = lastIsWrite ? written : this.textOf(last?.after);
      const before = earlier === undefined ? lastText : mask(earlier);
      if (after !== undefined && (after === before || (lastIsWrite && after === written))) continue;

      const pathClass = classOf(brain, path);
      const isKept = isRead && !['kernel', 'private'].includes(pathClass);
      const marked = [before, after].some(
        (text) => MARKDOWN_FILE.test(path) && marksKernel(text ?? ''),
      );
      const keep = (text: Text) =>
        text === null ? null : isKept && !marked ? this.keep(text) : undefined;
      const at = wasAway && file ? Math.min(file.modifiedAt, brain.now()) : brain.now();
      fresh.push({
        id: `disk-${revisionOf(Buffer.from(`${path} ${at} ${file?.stamp}`))}`,
        source: 'disk',
        at,
        files: [{ path, before: keep(before), after: keep(after) }],
        // A note that is gone, and whose text is not known, may have had the mark.
        marked: marked || (!file && before === undefined),
        private: pathClass === 'private',
      });
    }
    if (fresh.length > 0) this.add(fresh);
  }

  private add(fresh: OutsideChange[]): void {
    let changes = this.data.peek();
    for (const change of fresh.sort((a, b) => a.at - b.at)) {
      const [file] = change.files as [OutsideFile];
      const earlier = changes.find(({ files }) => files[0]?.path === file.path);
      const continues =
        earlier &&
        change.at - earlier.at < SITTING &&
        earlier.marked === change.marked &&
        earlier.files[0]?.after === file.before;
      const joined = continues && {
        ...change,
        id: earlier.id,
        files: [{ ...file, before: earlier.files[0]?.before }],
      };
      changes = joined
        ? [joined, ...changes.filter((each) => each !== earlier)]
        : [change, ...changes];
    }
    this.data.value = changes.slice(0, MOST_CHANGES);
    this.saving ??= setTimeout(() => this.save(), SAVE_MS).unref();
  }

  private lastRecorded(path: string): { at: number; after: OutsideFile['after'] } | undefined {
    const change = this.data.peek().find(({ files }) => files[0]?.path === path);
    return change && { at: change.at, after: change.files[0]?.after };
  }

  private textOf(id: OutsideFile['after']): Text {
    return id && this.texts([id]).get(id);
  }

  private keep(text: string | undefined): string | undefined {
    if (text === undefined || text.length > LARGEST_KEPT_BYTES) return undefined;
    const id = revisionOf(Buffer.from(text));
    return attempt(() => {
      mkdirSync(`${this.folder}/texts`, { recursive: true, mode: 0o700 });
      writeFileSync(`${this.folder}/texts/${id}`, text, { mode: 0o600 });
      return id;
    });
  }

  /** A record that cannot be saved lasts as long as the engine. */
  private save(): void {
    clearTimeout(this.saving);
    this.saving = undefined;
    const changes = this.data.peek();
    const lookedAt = Date.now() - (this.pending.size > 0 ? 2 * DEBOUNCE_MS : 0);
    attempt(() => {
      writeJson(`${this.folder}/changes.json`, { version: 1, lookedAt, changes });
      if (changes.length < MOST_CHANGES) return;
      const used = new Set(changes.flatMap(({ files }) => [files[0]?.before, files[0]?.after]));
      for (const id of readdirSync(`${this.folder}/texts`))
        if (!used.has(id)) rmSync(`${this.folder}/texts/${id}`);
    });
  }
}
