import * as fs from 'node:fs';
import { basename, dirname } from 'node:path';
import { z } from 'zod';
import { normalizePath } from '@/lib/brain/paths';
import { readInto } from '@/server/system/read-file';
import { revisionOf } from '../files/disk-file';
import { STATE_FOLDER } from '../files/file-index';

const insideBrain = z.string().refine((path) => normalizePath(path) === path);

const entrySchema = z.object({
  version: z.literal(1),
  files: z.array(
    z.object({ path: insideBrain, deleted: z.boolean(), before: z.string().nullable() }),
  ),
  logs: z.array(z.object({ path: insideBrain, size: z.number(), text: z.string() })),
});

type Entry = z.infer<typeof entrySchema>;

export interface Transaction {
  files: { path: string; bytes: Buffer | null; mode?: number }[];
  logs: { path: string; text: string }[];
}

export function readIfThere(path: string): Buffer | undefined {
  return fs.statSync(path, { throwIfNoEntry: false }) && fs.readFileSync(path);
}

function syncFolder(path: string): void {
  if (process.platform === 'win32') return;
  const descriptor = fs.openSync(path, 'r');
  fs.fsyncSync(descriptor);
  fs.closeSync(descriptor);
}

function endsMidLine(path: string, size: number): boolean {
  return size > 0 && String(readInto(Buffer.alloc(1), path, size - 1)) !== '\n';
}

/**
 * Applies several files all or nothing. New content is staged beside each file, so the journal never
 * holds a secret. Renaming the journal from "prepared" to "committed" is the point of no return:
 * recovery discards what was only prepared, and finishes what was committed.
 */
export class WriteAheadLog {
  private readonly prepared: string;
  private readonly committed: string;

  constructor(
    private readonly root: string,
    private readonly afterStep: () => void = () => {},
  ) {
    this.prepared = `${root}/${STATE_FOLDER}/journal.prepared`;
    this.committed = `${root}/${STATE_FOLDER}/journal.committed`;
  }

  get unfinished(): boolean {
    return fs.existsSync(this.prepared) || fs.existsSync(this.committed);
  }

  apply({ files, logs }: Transaction): void {
    const entry: Entry = {
      version: 1,
      files: files.map(({ path, bytes }) => ({
        path,
        deleted: !bytes,
        before: this.revisionAt(path),
      })),
      logs: logs.map(({ path, text }) => {
        const size = fs.statSync(this.at(path), { throwIfNoEntry: false })?.size ?? 0;
        return { path, size, text: endsMidLine(this.at(path), size) ? `\n${text}` : text };
      }),
    };
    try {
      fs.writeFileSync(this.prepared, JSON.stringify(entry), { flush: true });
      this.afterStep();
      for (const file of files) this.stage(file);
      fs.renameSync(this.prepared, this.committed);
      syncFolder(dirname(this.committed));
      this.afterStep();
      // Appends can run out of space and renames cannot, so up to here all can be taken back.
      this.appendLogs(entry);
    } catch (error) {
      this.takeBack(entry);
      throw error;
    }
    this.publish(entry);
  }

  /** Returns the paths that it finished writing. */
  recover(): string[] {
    const read = (path: string) => {
      try {
        return entrySchema.parse(JSON.parse(fs.readFileSync(path, 'utf8')));
      } catch {
        // Absent, or torn while it was being written, when nothing had been staged yet.
        return undefined;
      }
    };
    this.discard(read(this.prepared));
    const entry = read(this.committed);
    if (!entry) {
      fs.rmSync(this.committed, { force: true });
      return [];
    }
    this.appendLogs(entry);
    this.publish(entry);
    return [...entry.files, ...entry.logs].map(({ path }) => path);
  }

  private at(path: string): string {
    return `${this.root}/${path}`;
  }

  private staged(path: string): string {
    return `${dirname(this.at(path))}/.${basename(path)}.cosmos-tmp`;
  }

  private revisionAt(path: string): string | null {
    const bytes = readIfThere(this.at(path));
    return bytes ? revisionOf(bytes) : null;
  }

  private stage({ path, bytes, mode }: Transaction['files'][number]): void {
    const existing = fs.statSync(this.at(path), { throwIfNoEntry: false });
    const staged = this.staged(path);
    fs.mkdirSync(dirname(staged), { recursive: true });
    // A rename would get round a read-only file, and a deletion would fail too late.
    fs.accessSync(existing && bytes ? this.at(path) : dirname(staged), fs.constants.W_OK);
    if (!bytes) return;
    fs.rmSync(staged, { force: true });
    fs.writeFileSync(staged, bytes, { flag: 'wx', mode: existing?.mode ?? mode, flush: true });
    if (existing) fs.chmodSync(staged, existing.mode);
    if (existing && process.getuid?.() === 0) fs.chownSync(staged, existing.uid, existing.gid);
    this.afterStep();
  }

  private appendLogs({ logs }: Entry): void {
    for (const { path, size, text } of logs) {
      fs.mkdirSync(dirname(this.at(path)), { recursive: true });
      const done = (fs.statSync(this.at(path), { throwIfNoEntry: false })?.size ?? 0) - size;
      // The log was put back to an earlier version after a crash. These lines do not follow from it.
      if (done < 0) continue;
      fs.appendFileSync(this.at(path), Buffer.from(text).subarray(done), {
        flush: true,
      });
      this.afterStep();
    }
  }

  private publish({ files }: Entry): void {
    for (const { path, deleted, before } of files) {
      if (!deleted && !fs.existsSync(this.staged(path))) continue;
      const current = this.revisionAt(path);
      // Someone saved the file between a crash and this recovery: both versions are kept.
      if (current !== null && current !== before) {
        fs.renameSync(this.at(path), `${this.at(path)}.conflict-${current}`);
      }
      if (deleted) fs.rmSync(this.at(path), { force: true });
      else fs.renameSync(this.staged(path), this.at(path));
      this.afterStep();
    }
    const folders = new Set(files.map(({ path }) => dirname(this.at(path))));
    for (const folder of folders) if (fs.existsSync(folder)) syncFolder(folder);
    fs.rmSync(this.committed);
  }

  private takeBack(entry: Entry): void {
    for (const { path, size } of entry.logs) {
      if (!fs.existsSync(this.at(path)) || fs.statSync(this.at(path)).size === size) continue;
      if (size === 0) fs.rmSync(this.at(path));
      else fs.truncateSync(this.at(path), size);
    }
    if (fs.existsSync(this.committed)) fs.renameSync(this.committed, this.prepared);
    this.discard(entry);
  }

  private discard(entry: Entry | undefined): void {
    for (const { path } of entry?.files ?? []) {
      if (fs.existsSync(this.staged(path))) fs.rmSync(this.staged(path));
    }
    fs.rmSync(this.prepared, { force: true });
  }
}
