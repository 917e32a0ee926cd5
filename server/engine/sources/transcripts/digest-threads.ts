import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { messageOf } from '@/lib/contract/errors';
import type { Outcome } from './file-job';

/** The build puts `digest-thread.ts` here. Run from its source, Cosmos reads on the main thread alone. */
const SCRIPT = new URL('./cosmos-digest.js', import.meta.url);
/** Each has a heap of its own, and the server must stay under 300 MB. */
const MOST_THREADS = 2;
/**
 * A thread holds this share of the files that wait, so that it has work while the main thread is
 * busy, as it is during a start, and yet all threads end together.
 */
const SHARE_AHEAD = 1 / 5;

export interface ThreadData {
  root: string;
  copyFolder: string | undefined;
}

/** A file to read from its start. */
export interface Assignment {
  file: string;
  /** How many it has to read. */
  bytes: number;
}

interface Dispatcher {
  /** How many files nobody has taken yet. */
  waiting(): number;
  next(): Assignment | undefined;
  /** With no outcome, its thread has failed and the file is still to be read. */
  done(assignment: Assignment, outcome: Outcome | undefined): void;
}

/** Threads that read a backlog of transcripts beside the main one, on the cores that it leaves. */
export class DigestThreads {
  /** What each holds, in the order in which it answers. */
  private readonly held = new Map<Worker, Assignment[]>();

  constructor(
    private readonly data: ThreadData,
    private readonly dispatcher: Dispatcher,
  ) {}

  get files(): string[] {
    return [...this.held.values()].flat().map(({ file }) => file);
  }

  /** Each thread ends when there is no more for it to read. */
  start(): void {
    if (!existsSync(SCRIPT)) return;
    const count = Math.min(MOST_THREADS, availableParallelism() - 1);
    for (let running = this.held.size; running < count; running++) {
      const worker = new Worker(SCRIPT, { workerData: this.data });
      this.held.set(worker, []);
      worker.on('message', (outcome: Outcome) => this.answered(worker, outcome));
      worker.on('error', (error) => this.failed(worker, error));
      this.supply(worker);
    }
  }

  stop(): void {
    for (const worker of this.held.keys()) this.end(worker);
  }

  private supply(worker: Worker): void {
    const held = this.held.get(worker) ?? [];
    while (held.length <= 1 + SHARE_AHEAD * this.dispatcher.waiting()) {
      const assignment = this.dispatcher.next();
      if (!assignment) break;
      worker.postMessage(assignment);
      held.push(assignment);
    }
    if (held.length === 0) this.end(worker);
  }

  private answered(worker: Worker, outcome: Outcome): void {
    const assignment = this.held.get(worker)?.shift();
    if (!assignment) return;
    this.supply(worker);
    this.dispatcher.done(assignment, outcome);
  }

  private failed(worker: Worker, error: unknown): void {
    const held = this.held.get(worker) ?? [];
    this.end(worker);
    console.error(
      `cosmos: A thread that reads transcripts failed, and the others take over: ${messageOf(error)}`,
    );
    for (const assignment of held) this.dispatcher.done(assignment, undefined);
  }

  private end(worker: Worker): void {
    this.held.delete(worker);
    void worker.terminate();
  }
}
