import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { signal } from '@preact/signals-core';
import { warning } from '@/lib/brain/documents';
import { NO_SESSIONS, type LiveSessions, type Presence, type Timeline } from '@/lib/brain/live';
import type { Diagnostic } from '@/lib/contract/common';
import { say, type Text } from '@/lib/contract/message';
import { findTranscripts } from '@/server/transcripts/find-transcripts';
import { describeFaultCode } from '@/server/system/faults';
import type { Source } from '../source';
import { loadDigests, saveDigests } from './digest-store';
import { DigestThreads, type Assignment } from './digest-threads';
import { fileJob, type FileJob, type Outcome } from './file-job';
import { digestOf, type FileRecord } from './file-record';
import { FolderWatch } from './folder-watch';
import { Places } from './places';
import { readRunning, runningFolder } from './running-sessions';
import { TimelineReader } from './timeline-reader';

const RESCAN_MS = 30_000;
const SAVE_MS = 60_000;
const SAVE_INDEX_MS = 500;
/** While the first index runs. Afterwards a change is published as soon as it is read. */
const PROGRESS_MS = 400;
/** Less than this is read in the time that a thread takes to start. */
const THREADS_FROM_BYTES = 32 * 1024 * 1024;
const KEPT_TIMELINES = 200;

const bytesOf = (jobs: Assignment[]) => jobs.reduce((sum, { bytes }) => sum + bytes, 0);

/** Follows Claude Code's transcripts, and never writes beside them. It reads nothing until `follow`. */
export class TranscriptSource implements Source<LiveSessions> {
  readonly data = signal(NO_SESSIONS);
  readonly trouble = signal<Diagnostic | undefined>(undefined);
  private folder: string | undefined;
  private records = new Map<string, FileRecord>();
  private running = new Map<string, Presence>();
  /** Files with their bytes to read. The last comes first, so that a live session overtakes the backlog. */
  private queue: { file: string; bytes: number; job?: FileJob }[] = [];
  private progress: LiveSessions['progress'];
  /** Files that have just been written, whose change someone may be watching for. */
  private readonly urgent = new Set<string>();
  private invented = false;
  private listed = false;
  private working = false;
  /** A file has been read since the last time that the sessions were published. */
  private unpublished = false;
  private publishAt = 0;
  private readonly threads: DigestThreads;
  private readonly timelines = new Map<string, TimelineReader>();
  private readonly places: Places;
  private readonly watch = new FolderWatch((file) => this.changed(file));
  private rescanning: NodeJS.Timeout | undefined;
  private saving: NodeJS.Timeout | undefined;

  constructor(
    root: string,
    /** Where the digests are kept between runs. */
    private readonly store: string,
    private readonly now: () => number,
    /** Invented transcripts, shown while no real ones are followed. Their digests are never kept. */
    private readonly examples?: string,
    copyFolder?: string,
  ) {
    this.places = new Places(root, copyFolder);
    this.threads = new DigestThreads(
      { root, copyFolder },
      {
        waiting: () => this.queue.length,
        next: () => this.lend(),
        done: (lent, outcome) => this.takeBack(lent, outcome),
      },
    );
  }

  /** Starts on this folder, in the background. Undefined stops, or goes back to the examples. */
  follow(real: string | undefined): void {
    this.close();
    const folder = real ?? this.examples;
    this.invented = folder !== real;
    this.folder = folder && path.resolve(folder);
    this.records = real ? loadDigests(this.store) : new Map();
    this.progress = folder ? { doneBytes: 0, totalBytes: 0 } : undefined;
    this.trouble.value = undefined;
    this.publish();
    if (!folder) return;
    this.rescanning = setInterval(() => void this.rescan(), RESCAN_MS).unref();
    void this.rescan();
  }

  /** No write depends on a transcript, so there is nothing to wait for. */
  async refresh(): Promise<void> {}

  close(): void {
    clearInterval(this.rescanning);
    this.watch.close();
    this.threads.stop();
    this.timelines.clear();
    this.running = new Map();
    [this.folder, this.queue, this.listed] = [undefined, [], false];
    if (this.saving) this.save();
  }

  /** Finds what the system did not report, and the sessions whose process has gone. */
  async rescan(): Promise<void> {
    const { folder } = this;
    if (!folder) return;
    this.watchAround(folder);
    const found = await findTranscripts(folder).catch(() => undefined);
    if (this.folder !== folder) return;
    this.report(
      found
        ? undefined
        : say('engine.cannot-read-no-session', {
            folder,
          }),
    );

    const queued = new Set([...this.queue.map(({ file }) => file), ...this.threads.files]);
    const behind = (found?.transcripts ?? []).filter(({ file, size, modifiedAt }) => {
      const known = this.records.get(file);
      return !queued.has(file) && (known?.size !== size || known.modifiedAt !== modifiedAt);
    });
    const jobs = behind
      .sort((a, b) => a.modifiedAt - b.modifiedAt)
      .map(({ file, size }) => ({
        file,
        bytes: Math.max(0, size - (this.records.get(file)?.offset ?? 0)),
      }));
    this.queue = [...jobs, ...this.queue];
    if (bytesOf(jobs.filter(({ file }) => !this.records.has(file))) >= THREADS_FROM_BYTES)
      this.threads.start();
    if (this.progress)
      this.progress = { ...this.progress, totalBytes: this.progress.totalBytes + bytesOf(jobs) };
    this.listed = true;
    if (this.readRunning() || (this.progress && jobs.length > 0)) this.publish();
    await this.work();
  }

  private watchAround(folder: string): void {
    this.watch.add(folder);
    this.watch.add(runningFolder(folder) ?? folder);
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        if (entry.isDirectory()) this.watch.add(path.join(folder, entry.name));
      }
    } catch {
      // The rescan reports it.
    }
  }

  private changed(file: string): void {
    if (!this.folder) return;
    const isTranscript = /\.jsonl$/i.test(file);
    // The folder of running sessions is made when the first one starts.
    const begun = isTranscript && this.watch.add(runningFolder(this.folder) ?? this.folder);
    if ((begun || !isTranscript) && this.readRunning()) this.publish();
    if (!isTranscript) return;
    // Only a session at work has its subagents watched: there can be thousands of such folders.
    this.watch.enter(file.slice(0, -'.jsonl'.length));
    const index = this.queue.findLastIndex((each) => each.file === file);
    const [waiting = { file, bytes: 0 }] = index === -1 ? [] : this.queue.splice(index, 1);
    this.queue.push(waiting);
    this.urgent.add(file);
    void this.work();
  }

  private async work(): Promise<void> {
    if (this.working) return;
    this.working = true;
    while (this.queue.length > 0) {
      await breathe();
      this.step();
    }
    this.working = false;
    if (this.threads.files.length > 0) return;
    const indexed = this.listed && this.progress !== undefined;
    if (indexed) this.progress = undefined;
    if (this.unpublished || indexed) this.publish();
    // Those who wait for the sessions come before the disk.
    if (indexed && this.saving) this.saveIn(SAVE_INDEX_MS);
  }

  /** Reads on in the first file of the queue. */
  private step(): void {
    const next = this.queue.at(-1);
    if (!next) return;
    next.job ??= fileJob(next.file, this.records.get(next.file), this.places);
    const { done, value: outcome } = next.job.next();
    if (!done) return;
    this.queue.pop();
    this.settle(next, outcome);
  }

  /** The first file of the queue that has never been read, and that is not urgent. */
  private lend(): Assignment | undefined {
    const index = this.queue.findLastIndex(
      ({ file, job }) => !job && !this.records.has(file) && !this.urgent.has(file),
    );
    return index === -1 ? undefined : this.queue.splice(index, 1)[0];
  }

  private takeBack({ file, bytes }: Assignment, outcome: Outcome | undefined): void {
    if (!outcome) this.queue.push({ file, bytes });
    // It was written to meanwhile, and the main thread has read further.
    else if (this.records.has(file)) this.advance(bytes);
    else this.settle({ file, bytes }, outcome);
    void this.work();
  }

  /** A deleted file keeps its digest, so that totals outlive Claude Code's clean-up. */
  private settle({ file, bytes }: { file: string; bytes: number }, outcome: Outcome): void {
    if (outcome.kind === 'failed') {
      if (!this.trouble.peek())
        console.error(`cosmos: A transcript could not be read: ${outcome.cause}`);
      this.report(
        say('engine.transcript-left-out-because', {
          file: path.basename(file),
          code: describeFaultCode(outcome.code),
        }),
      );
    }
    if (outcome.kind === 'read') {
      if (outcome.fromStart) this.timelines.delete(file);
      this.records.set(file, outcome.record);
      if (!this.invented && !this.saving) this.saveIn(SAVE_MS);
    }
    this.advance(bytes);
    this.unpublished = true;
    if (this.urgent.delete(file) || Date.now() >= this.publishAt) this.publish();
  }

  private advance(bytes: number): void {
    if (this.progress)
      this.progress = { ...this.progress, doneBytes: this.progress.doneBytes + bytes };
  }

  /** True if anything changed. */
  private readRunning(): boolean {
    const [folder, before] = [this.folder && runningFolder(this.folder), this.running];
    if (folder) this.running = readRunning(folder, before, this.now());
    return JSON.stringify([...before]) !== JSON.stringify([...this.running]);
  }

  private timeline(session: string): Timeline | undefined {
    const files = [...this.records].filter(
      ([file, { summary }]) => summary.session === session && existsSync(file),
    );
    if (files.length === 0) return undefined;
    if (this.timelines.size > KEPT_TIMELINES) this.timelines.clear();
    const parts = files.flatMap(([file, { summary }]) => {
      try {
        const reader =
          this.timelines.get(file) ?? new TimelineReader(file, summary.subagent, this.places);
        this.timelines.set(file, reader);
        return reader.catchUp();
      } catch {
        return [];
      }
    });
    return {
      moments: parts.flatMap(({ moments }) => moments).sort((a, b) => a.at - b.at),
      context: parts.flatMap(({ context }) => context),
      partial: parts.some(({ partial }) => partial),
    };
  }

  private report(message: Text | undefined): void {
    if (String(message) === String(this.trouble.peek()?.message)) return;
    this.trouble.value = message ? warning('transcripts_unreadable', message) : undefined;
    this.publish();
  }

  private publish(): void {
    const began = Date.now();
    this.unpublished = false;
    this.data.value = {
      following: this.folder !== undefined && !this.invented,
      examples: this.invented,
      trouble: this.trouble.peek(),
      progress: this.progress,
      digests: [...this.records.values()].map(digestOf),
      presence: this.running,
      windows: NO_SESSIONS.windows,
      requests: NO_SESSIONS.requests,
      timeline: (session) => this.timeline(session),
    };
    // Showing progress costs more as sessions add up, and must stay a small share of the work.
    this.publishAt = Date.now() + Math.max(PROGRESS_MS, 20 * (Date.now() - began));
  }

  private saveIn(milliseconds: number): void {
    clearTimeout(this.saving);
    this.saving = setTimeout(() => this.save(), milliseconds).unref();
  }

  private save(): void {
    clearTimeout(this.saving);
    this.saving = undefined;
    saveDigests(this.store, this.records);
  }
}
