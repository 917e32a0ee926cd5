import { createHash } from 'node:crypto';
import { isBuiltIn } from '@/lib/contract/built-in-agents';
import { messageOf } from '@/lib/contract/errors';
import { taskSchema } from '@/lib/contract/packet';
import { COMMAND_SECONDS } from '@/lib/contract/project-rules';
import { viewUri } from '@/lib/contract/uri';
import type { Agenda } from '@/lib/contract/views/agenda';
import type { EngineClient } from '@/lib/mcp/engine-client';
import { Rounds } from '@/server/system/rounds';
import { builtInWorkers } from './built-in/workers';
import { ChoreList } from './chores/chore-list';
import { pause } from './deliver';
import { Job } from './job';
import { Lane } from './lane';
import { PacedWrites } from './paced-writes';
import { inWorkTree } from './place/in-work-tree';
import { KeptFolders } from './place/kept-folders';
import { recordCommit } from './place/record-commit';
import type { WorkTrees } from './place/work-trees';
import { Timetable } from './timetable';
import { trialWork, type TrialSurroundings } from './trial/trial-attempt';
import type { Worker } from './worker';

// All in English: it goes to the console.

/** Counted apart for the executor and the built-in agents, so that neither starves the other. */
const MAX_JOBS = 4;
/** A lease outlasts its timeout, so that the runner can report the timeout itself. */
const LEASE_MARGIN_SECONDS = 30;
const LONGEST_TIMEOUT_SECONDS = 86_400 - LEASE_MARGIN_SECONDS;
/** Timers stand still while a machine sleeps, so the clock is consulted this often. */
const LONGEST_WAIT_MS = 15_000;
const AGENDAS = ['agenda', 'kept-folders', 'repository-agenda', 'trial-agenda'];

export interface RunnerOptions {
  /** Connected as the runner, and closed when it stops. */
  engine: EngineClient;
  workTrees: WorkTrees;
  trials: TrialSurroundings;
  /** For a step that sets no timeout. */
  timeoutSeconds: number;
  report(message: string): void;
}

/** Supplies time and workers to the engine, which decides everything else. */
export class Runner {
  private readonly jobs = new Set<Job>();
  private readonly timetable = new Timetable();
  private readonly writes: PacedWrites;
  private readonly keptFolders: KeptFolders;
  private readonly chores: ChoreList;
  private readonly lanes: Record<'folders' | 'chores' | 'trials', Lane>;
  /** Each reads afresh: an agenda older than a claim would abort it. */
  private readonly rounds = new Rounds(async () => {
    const nextAt = await this.round().catch((error: unknown) => {
      this.writes.sayOnce(`Workflows cannot advance: ${messageOf(error)}`);
      return Infinity;
    });
    return Math.min(nextAt - Date.now(), LONGEST_WAIT_MS);
  });
  private readonly watches: (() => void)[];
  private workers: ReadonlyMap<string | null, Worker> = new Map();

  constructor(private readonly options: RunnerOptions) {
    const { engine, workTrees, report } = options;
    this.writes = new PacedWrites(engine, report);
    this.keptFolders = new KeptFolders(engine, workTrees, report);
    this.chores = new ChoreList(engine, workTrees, (message) => this.writes.sayOnce(message));
    this.lanes = {
      folders: this.lane('A kept folder could not be recorded', Infinity, 0),
      // A chore is done once, even if an agenda that was read before its end still lists it.
      chores: this.lane('A chore could not be done', Infinity, Infinity),
      trials: this.lane('A trial cannot go on', 1, 0),
    };
    this.watches = AGENDAS.map((name) => engine.watch(viewUri(name), this.rounds.wake));
    void this.rounds.wake();
  }

  /** For the tasks to come. Those in progress end with the worker that took them. */
  useWorkers(byName: ReadonlyMap<string, Worker>) {
    this.workers = byName;
    void this.rounds.wake();
  }

  /** Ends the work in progress and gives its tasks back. */
  async stop() {
    for (const unwatch of this.watches) unwatch();
    await this.rounds.stop();
    const unfinished = [...this.jobs].filter(({ hasEnded }) => !hasEnded);
    for (const job of unfinished) job.abort();
    await Promise.all(unfinished.map(({ ended }) => ended));
    const { engine, workTrees } = this.options;
    const held = this.jobs.size > 0 ? (await engine.read('agenda')).held : [];
    for (const lease of held.filter((each) => this.jobOf(each))) {
      await engine.write({ action: { type: 'task.release', ...lease } });
    }
    const lanes = Object.values(this.lanes);
    await Promise.all([...lanes, workTrees.prepared].map((each) => each.stop()));
    await workTrees.idle();
    await engine.close();
  }

  /** Work that fails holds its place for a while, so that it is not tried again at once. */
  private lane(trouble: string, atOnce: number, restMs: number): Lane {
    const onFailure = (error: unknown, abort: AbortSignal) => {
      this.writes.sayOnce(`${trouble}: ${messageOf(error)}`);
      return pause(abort);
    };
    return new Lane({ atOnce, restMs, onFailure, onFree: this.rounds.wake });
  }

  /** Returns the time of the next round, if nothing changes until then. */
  private async round(): Promise<number> {
    for (const job of this.jobs) if (job.hasEnded) this.jobs.delete(job);
    const agenda = await this.options.engine.read('agenda');
    this.writes.startRound();
    await this.matchLeases(agenda.held);

    await this.tidyFolders(agenda.projectRuns);

    const deadline = agenda.nextDeadline ?? Infinity;
    const isDue = deadline <= Date.now();
    if (isDue) await this.writes.send(`tick:${deadline}`, { type: 'ambient.tick' });

    for (const { at, ...start } of this.timetable.takeDue(agenda.schedules, Date.now())) {
      // Two names together can be longer than a key may be.
      const names = createHash('sha256').update(JSON.stringify(start)).digest('hex');
      const key = `schedule:${names}:${new Date(at).toISOString()}`;
      await this.writes.send(key, { type: 'run.start', ...start }, key);
    }
    if (agenda.scribeDue) await this.scan();
    for (const run of agenda.opinionsDue)
      await this.writes.send(`opinion:${run}`, { type: 'run.consult', run });
    for (const ready of agenda.ready) if (!this.rounds.isStopped) await this.claim(ready);
    await this.startChores();
    return Math.min(isDue ? Infinity : deadline, this.timetable.nextAt, this.writes.nextAt);
  }

  private async tidyFolders(projectRuns: string[]) {
    const { workTrees, engine } = this.options;
    const { folders, unfinished = [] } = await engine.read('kept-folders');
    const atWork = [...this.jobs].map(({ task }) => task.packet.session_id);
    const work = this.keptFolders.workOf(folders, [...unfinished, ...atWork]);
    const starts = this.lanes.folders.match(work);
    const leftOver = workTrees.leftOver(projectRuns);
    if (leftOver.length + starts.length === 0 && !workTrees.prepared.isUntidy) return;
    if (!(await this.holdsBrain())) return;
    if (workTrees.prepared.isUntidy) workTrees.prepared.tidy().catch(() => {});
    for (const start of starts) start();
    for (const name of leftOver) {
      void workTrees
        .remove(name, (run, work) => recordCommit(engine, { run }, work))
        .then(this.rounds.wake);
    }
  }

  private async startChores() {
    const { engine, trials } = this.options;
    const chores = this.chores.workOf(await engine.read('repository-agenda'));
    const trial = trialWork((await engine.read('trial-agenda')).attempt, trials, engine);
    const starts = [...this.lanes.chores.match(chores), ...this.lanes.trials.match(trial)];
    if (starts.length === 0 || this.rounds.isStopped || !(await this.holdsBrain())) return;
    for (const start of starts) start();
  }

  /** A server on standby is refused every write, and must leave the other's repositories alone. */
  private async holdsBrain(): Promise<boolean> {
    if (!(await this.writes.send('work-trees', { type: 'ambient.tick' }))?.ok) return false;
    this.writes.markDone('work-trees');
    return true;
  }

  private async scan() {
    const result = await this.writes.send('scan', { type: 'scribe.scan' });
    if (result?.ok && result.change) this.writes.markDone('scan');
  }

  private jobOf({ task, token }: Agenda['held'][number]) {
    return [...this.jobs].find((job) => job.task.id === task && job.task.token === token);
  }

  /** Stops work whose lease is gone, and gives back the leases that a crash left behind. */
  private async matchLeases(held: Agenda['held']) {
    const leased = new Set(held.map((lease) => this.jobOf(lease)));
    for (const job of this.jobs) if (!leased.has(job)) job.abort();
    for (const lease of held.filter((each) => !this.jobOf(each))) {
      const reason = `release:${lease.task}:${lease.token}`;
      await this.writes.send(reason, { type: 'task.release', ...lease });
    }
  }

  private async claim(ready: Agenda['ready'][number]) {
    const { task, agent, builtIn, timeoutSeconds, place, access, folder } = ready;
    const { engine } = this.options;
    const name = agent ?? undefined;
    const worker =
      builtIn && isBuiltIn(name) ? builtInWorkers[name] : this.workers.get(ready.worker);
    const busy = [...this.jobs].filter((job) => job.builtIn === builtIn).length;
    if (!worker || busy >= MAX_JOBS) return;
    // The tasks of one run take turns in its work tree.
    if (
      place &&
      [...this.jobs].some((job) => !job.builtIn && job.task.packet.session_id === place.run)
    )
      return;

    // The engine applies a step's own timeout. An ERROR racing it would show as a late answer.
    const timeout = Math.min(
      timeoutSeconds === null ? this.options.timeoutSeconds : timeoutSeconds + LEASE_MARGIN_SECONDS,
      LONGEST_TIMEOUT_SECONDS,
    );
    const reason = `claim:${task}`;
    // A set-up may have to wait for others, and takes nothing from the worker's time.
    const setupSeconds = place?.rules?.setup ? MAX_JOBS * COMMAND_SECONDS : 0;
    const leaseSeconds =
      Math.min(timeout + setupSeconds, LONGEST_TIMEOUT_SECONDS) + LEASE_MARGIN_SECONDS;
    const result = await this.writes.send(reason, { type: 'task.claim', task, leaseSeconds });
    if (!result?.ok || !result.task) return;

    this.writes.markDone(reason);
    const claimed = taskSchema.parse(result.task);
    const placed = place ? inWorkTree(worker, this.options.workTrees, place) : worker;
    const job = new Job(engine, claimed, builtIn, placed, {
      timeoutSeconds: timeout,
      access,
      folder,
    });
    this.jobs.add(job);
    void job.ended.then(this.rounds.wake);
  }
}
