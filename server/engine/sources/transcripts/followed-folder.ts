import { readdirSync } from 'node:fs';
import path from 'node:path';
import { batch, signal } from '@preact/signals-core';
import type { Brain } from '@/lib/brain/brain';
import type { LiveSessions } from '@/lib/brain/live';
import { messageOf, Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import { followedProgram } from '@/server/agents/followed-program';
import type { Database } from '@/server/store/database';
import { attempt, describeFaultCode, faultCode, toRefusal } from '@/server/system/faults';
import { findTranscripts, type Transcript } from '@/server/transcripts/find-transcripts';
import { backgroundTurn } from '../../pending';
import { SaidStore } from '../said/said-store';
import { readOn, type FileRecord } from './file-job';
import { FolderWatch } from './folder-watch';
import { migrateSessions } from './migrate-sessions';
import type { Places } from './places';
import { Processes } from './processes';
import { SaidInTranscripts } from './said-in-transcripts';
import { SessionRows } from './session-rows';

const RESCAN_MS = 30_000;
/** How long the reading goes on before the server's other work has its turn. */
const SPELL_MS = 5;
/** A backlog is stored in batches, since each one makes the views count again. */
const BATCH_MS = 300;
const BATCH_FILES = 200;
/** Enough to fill a screen. */
const FIRST_BATCH_FILES = 30;

/** It pauses after each step of a few milliseconds. */
type Job = Generator<void>;

/** Keeps the rows of one folder of transcripts up to date, and never writes beside them. */
export class FollowedFolder {
  readonly rows: SessionRows;
  readonly processes: Processes;
  readonly said: SaidInTranscripts | undefined;
  readonly progress = signal<LiveSessions['progress']>({ doneBytes: 0, totalBytes: 0 });
  readonly problem = signal<Text | undefined>(undefined);
  /** The last comes first, so that a session at work overtakes the backlog. */
  private readonly jobs: Job[] = [];
  /** The files that have just been written. Each has a job, which reads to its end. */
  private readonly changedFiles = new Set<string>();
  private readonly watch = new FolderWatch((file) => this.changed(file));
  private readonly running: string | undefined;
  private readonly timer = setInterval(() => void this.rescan(), RESCAN_MS).unref();
  private scanning = false;
  private closed = false;

  constructor(
    database: Database,
    private readonly folder: string,
    private readonly places: Places,
    now: () => number,
    /** Where an earlier release kept its sessions. */
    private oldIndex?: string,
    keepsWords?: { brain: Brain; store: SaidStore },
  ) {
    this.rows = new SessionRows(database, folder);
    this.said =
      keepsWords && new SaidInTranscripts(keepsWords.brain, keepsWords.store, this.rows, folder);
    this.processes = new Processes(database, now);
    this.running = followedProgram.runningFolder(folder);
    void this.rescan();
  }

  isBusy(): boolean {
    return this.scanning || this.jobs.length > 0;
  }

  close(): void {
    this.closed = true;
    this.jobs.length = 0;
    clearInterval(this.timer);
    this.watch.close();
  }

  /** Finds what the system did not report, and the sessions whose process has gone. */
  private async rescan(): Promise<void> {
    const { folder } = this;
    this.readProcesses();
    if (this.scanning) return;
    this.scanning = true;
    this.watch.add(folder);
    for (const entry of attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [])
      if (entry.isDirectory()) this.watch.add(path.join(folder, entry.name));
    const found = await findTranscripts(folder).catch(() => undefined);
    if (this.closed) return;
    this.problem.value = found
      ? undefined
      : say('engine.transcripts-folder-unreadable', { folder });
    this.start(this.catchUp(found?.transcripts ?? []), 'last');
  }

  private readProcesses(): void {
    if (!this.running) return;
    this.watch.add(this.running);
    this.processes.read(this.running);
  }

  private changed(file: string): void {
    const isTranscript = /\.jsonl$/i.test(file);
    // The folder of running sessions is made when the first one starts.
    if (!isTranscript || (this.running && this.watch.add(this.running))) this.readProcesses();
    if (!isTranscript || this.changedFiles.has(file)) return;
    this.changedFiles.add(file);
    // Only a session at work has its subagents watched: there can be thousands of such folders.
    this.watch.enter(file.slice(0, -'.jsonl'.length));
    this.start(this.update(file), 'first');
  }

  private start(job: Job, place: 'first' | 'last'): void {
    const count = place === 'first' ? this.jobs.push(job) : this.jobs.unshift(job);
    if (count === 1) void this.work();
  }

  private async work(): Promise<void> {
    while (this.jobs.length > 0) {
      await backgroundTurn();
      const until = performance.now() + SPELL_MS;
      for (let job; (job = this.jobs.at(-1)) && performance.now() < until;) {
        try {
          if (!job.next().done) continue;
        } catch (error) {
          // The next rescan tries again.
          this.problem.value = toRefusal(error).text;
        }
        this.jobs.splice(this.jobs.indexOf(job), 1);
      }
    }
  }

  private *update(file: string): Job {
    try {
      const record = yield* this.read(file);
      if (record) this.rows.save([record]);
    } finally {
      this.changedFiles.delete(file);
    }
    try {
      if (this.said) yield* this.said.follow(file);
    } catch (error) {
      this.skipped(file, error);
    }
  }

  private *catchUp(transcripts: Transcript[]): Job {
    try {
      if (this.oldIndex) {
        yield* migrateSessions(this.oldIndex, this.rows);
        yield* this.rows.adopt();
        this.oldIndex = undefined;
      }
      yield* this.readBacklog(transcripts.sort((a, b) => b.modifiedAt - a.modifiedAt));
      this.progress.value = undefined;
      if (this.said) yield* this.said.readBacklog(this.skipped);
    } finally {
      if (this.said) this.said.progress.value = undefined;
      this.scanning = false;
      this.progress.value = undefined;
    }
  }

  private *readBacklog(transcripts: Transcript[]): Job {
    const totalBytes = transcripts.reduce((sum, { size }) => sum + size, 0);
    let [records, doneBytes, since] = [new Array<FileRecord>(), 0, performance.now()];
    let most = FIRST_BATCH_FILES;
    for (const [index, { file, size, modifiedAt }] of transcripts.entries()) {
      const known = this.rows.placeIn(file);
      if (known?.size !== size || known.modifiedAt !== modifiedAt) {
        const record = yield* this.read(file);
        if (record) records.push(record);
      }
      doneBytes += size;
      yield;
      const isDue = records.length >= most || performance.now() > since + BATCH_MS;
      if (!isDue && index < transcripts.length - 1) continue;
      batch(() => {
        this.rows.save(records);
        if (this.progress.peek()) this.progress.value = { doneBytes, totalBytes };
      });
      yield;
      [records, most, since] = [[], BATCH_FILES, performance.now()];
    }
  }

  /** Undefined for a file that is gone, whose row stays so that its totals outlive a clean-up. */
  private *read(file: string): Generator<void, FileRecord | undefined> {
    const known = this.rows.recordOf(file);
    if (!known && this.rows.isForgotten(followedProgram.namesIn(file).session)) return undefined;
    try {
      return yield* readOn(file, known, this.places);
    } catch (error) {
      this.skipped(file, error);
      return undefined;
    }
  }

  private readonly skipped = (file: string, error: unknown): void => {
    if (error instanceof Refusal) throw error;
    if (faultCode(error) === 'ENOENT') return;
    if (!this.problem.peek())
      console.error(`cosmos: A transcript could not be read: ${messageOf(error)}`);
    const code = describeFaultCode(faultCode(error));
    this.problem.value = say('engine.transcript-skipped', { file: path.basename(file), code });
  };
}
