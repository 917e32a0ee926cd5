import { versionText } from '@/lib/access/changes';
import { classOfName } from '@/lib/access/classes';
import { classOf, marksKernel } from '@/lib/access/policy';
import { firstOf } from '@/lib/base/lists';
import { localDay } from '@/lib/base/local-day';
import { maskText } from '@/lib/base/secrets/mask';
import { MINUTE } from '@/lib/base/time';
import { changesOf } from '@/lib/brain/change-walk';
import { MARKDOWN_FILE, YAML_FILE } from '@/lib/brain/paths';
import { attempt } from '@/server/system/faults';
import { revisionOf, type DiskFile } from '../files/disk-file';
import type { SourceContext } from '../sources/source';
import { holdsTodos, SaveRows, TODO_FOLDERS, type Save } from './save-rows';

/** Of more files at once, as after a checkout, only the names are kept. */
const MOST_READ = 100;
const MOST_NAMED = 1000;
const LARGEST_KEPT_BYTES = 128 * 1024;
/** By then, another engine has recorded a write of its own. */
const DEBOUNCE_MS = 1000;
/** Saves of one file within this time are one change. */
const SITTING = 5 * MINUTE;
const MOST_TODO_FILES = 500;

/** Null stands for no file, and undefined for a text that is not known. */
type Text = string | null | undefined;

/** Claims and locks change all day, and the journal has them already. */
function isFollowed(path: string): boolean {
  return (
    (MARKDOWN_FILE.test(path) || YAML_FILE.test(path)) &&
    !['secret', 'ledger', 'state'].includes(classOfName(path))
  );
}

interface Noticed {
  /** What the file held before. */
  earlier: Text;
  /** About when that became so. Undefined for a save that was made while no engine ran. */
  since?: number;
}

interface Write {
  at: number;
  after: string | null;
}

/** A to-do's tick must stay on its day, and a new list may come with to-dos that are done. */
function continues(last: Save, save: Save): boolean {
  const mayHideTick =
    holdsTodos(save.path) && (!last.before || localDay(last.at) !== localDay(save.at));
  const follows = last.after === save.before && last.marked === save.marked;
  return follows && save.at - last.at < SITTING && !mayHideTick;
}

/**
 * Notices the notes and YAML files that other programs change. The record is kept in COSMOS_HOME,
 * since looking at a brain must change nothing in it.
 */
export class DiskChanges {
  private readonly noticed = new Map<string, Noticed>();
  private debounce: NodeJS.Timeout | undefined;
  private started = false;

  constructor(
    private readonly context: SourceContext,
    private readonly saves: SaveRows,
  ) {}

  /** Call it once the index is loaded. It finds what was saved while no engine ran. */
  start(): void {
    const { index } = this.context;
    const lookedAt = attempt(() => this.saves.lookedAt());
    this.started = true;
    if (lookedAt === undefined) this.store();
    else
      for (const { path, modifiedAt } of index.under(''))
        if (modifiedAt > lookedAt && isFollowed(path))
          this.noticed.set(path, { earlier: undefined });
    // What was ticked in these is told from their earlier text, so it must have been read.
    const todoFiles = TODO_FOLDERS.flatMap((folder) => index.under(folder));
    for (const file of todoFiles.slice(0, MOST_TODO_FILES)) void file.text;
    index.onChange = (path, before) => this.note(path, before);
  }

  /** It runs before each write, so that a change made outside is never taken for part of one. */
  record(): void {
    if (!this.started || this.noticed.size === 0) return;
    attempt(() => {
      // Another process may have recorded a later state than this one has heard of.
      this.context.index.refresh([...this.noticed.keys()]);
      this.context.catchUp();
    });
    if (this.noticed.size > 0) this.store();
  }

  /** These were written through Cosmos. */
  forget(paths: string[]): void {
    for (const path of paths) this.noticed.delete(path);
  }

  close(): void {
    if (this.started) this.store();
    this.started = false;
    this.context.index.onChange = undefined;
    clearTimeout(this.debounce);
  }

  private note(path: string, before: DiskFile | undefined): void {
    if (!isFollowed(path)) return;
    const text = before?.wasRead && !before.problem ? before.text : undefined;
    const since = before?.modifiedAt ?? this.context.now() - MINUTE;
    if (!this.noticed.has(path)) this.noticed.set(path, { earlier: before ? text : null, since });
    this.recordSoon();
  }

  private recordSoon(): void {
    this.debounce ??= setTimeout(() => {
      this.debounce = undefined;
      this.record();
    }, DEBOUNCE_MS).unref();
  }

  /** The last write through Cosmos of each path that was noticed. */
  private lastWrites(): Map<string, Write> {
    const [found, { noticed }] = [new Map<string, Write>(), this];
    if (noticed.size === 0) return found;
    const changes = changesOf(this.context.brain, { path: [...noticed.keys()] });
    for (const { at, files } of firstOf(changes, Math.min(noticed.size * 4, MOST_NAMED)))
      for (const { path, after } of files)
        if (!found.has(path)) found.set(path, { at: Date.parse(at), after });
    return found;
  }

  /** While the history is still being read, or the disk is full, what was noticed waits. */
  private store(): void {
    try {
      const writes = this.lastWrites();
      this.saves.recordUntil(Date.now(), () => {
        for (const [path, noticed] of [...this.noticed].slice(0, MOST_NAMED))
          this.storeSave(path, noticed, writes.get(path));
      });
      this.noticed.clear();
    } catch {
      this.recordSoon();
    }
  }

  private storeSave(path: string, noticed: Noticed, write: Write | undefined): void {
    const [{ saves }, { brain, index }] = [this, this.context];
    const file = index.file(path);
    // A file that is reached through a link is recorded under its own name.
    if (file && file.realPath !== path) return;
    const [last, stamp] = [saves.last(path), file?.stamp ?? ''];
    const isRead = this.noticed.size <= MOST_READ || !!write || holdsTodos(path);
    const mask = (text: Text) => text && maskText(text);
    const after = file ? (isRead && !file.problem ? mask(file.text) : undefined) : null;
    const written = write && attempt(() => versionText(brain, write.after));
    const lastIsWrite = !!write && write.at >= (last?.at ?? 0);
    const lastText = lastIsWrite
      ? written
      : last?.after && saves.texts([last.after]).get(last.after);
    const isRecorded = last?.stamp === stamp && (!!file || !lastIsWrite);
    // Another process has recorded some of what this one noticed.
    const isOvertaken = !!last && last.at >= (noticed.since ?? 0) && lastText !== undefined;
    const isKnown = noticed.earlier !== undefined && (isRecorded || !isOvertaken);
    const before = isKnown ? mask(noticed.earlier) : lastText;
    if (after !== undefined && (after === before || (lastIsWrite && after === written))) return;

    const pathClass = classOf(brain, path);
    const isKept = isRead && !['kernel', 'private'].includes(pathClass);
    const marked = [before, after].some(
      (text) => MARKDOWN_FILE.test(path) && marksKernel(text ?? ''),
    );
    const keep = (text: Text) => {
      if (typeof text !== 'string') return text;
      const fits = text.length <= LARGEST_KEPT_BYTES || holdsTodos(path);
      return isKept && !marked && fits ? saves.keep(text) : undefined;
    };
    if (isRecorded) {
      // The process that was first may not have known the earlier text.
      if (last.before === undefined && !last.marked)
        saves.put({ ...last, before: keep(before), marked });
      return;
    }
    const at =
      file && noticed.since === undefined ? Math.min(file.modifiedAt, brain.now()) : brain.now();
    const save: Save = {
      id: `disk-${revisionOf(Buffer.from(`${path} ${at} ${stamp}`))}`,
      ...{ at, path, stamp, before: keep(before), after: keep(after) },
      // A note that is gone, and whose text is not known, may have had the mark.
      marked: marked || (!file && before === undefined),
      private: pathClass === 'private',
    };
    saves.put(last && continues(last, save) ? { ...save, id: last.id, before: last.before } : save);
  }
}
