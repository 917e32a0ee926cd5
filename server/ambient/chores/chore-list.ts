import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@/lib/contract/errors';
import type { Chore, Chores } from '@/lib/contract/proof';
import type { Action } from '@/lib/contract/write';
import type { EngineClient } from '@/lib/mcp/engine-client';
import { RESEND_MS } from '../job';
import type { WorkTrees } from '../place/work-trees';
import { doChore, testProject, type Surroundings } from './do-chore';
import { PendingMoves } from './pending-moves';

// All in English: it goes to the console.

type Work = (around: Surroundings) => Promise<void>;

/** Does what `brain://repository-agenda` lists, each once, and stops what it no longer lists. */
export class ChoreList {
  private readonly started = new Map<string, { stop: AbortController; ended: Promise<void> }>();
  private readonly ending = new Set<Promise<void>>();
  /** Two landings in one repository take turns, so that the second is checked against the first. */
  private readonly landings = new Map<string, Promise<unknown>>();

  constructor(
    private readonly engine: EngineClient,
    private readonly trees: WorkTrees,
    private readonly report: (message: string) => void,
  ) {}

  /** Stops what is no longer listed, and gives a way to start each of the rest. */
  match({ chores, tests }: Chores): (() => void)[] {
    const listed = new Map<string, Work>();
    for (const chore of chores)
      listed.set(`${chore.run}:${chore.seq}:${chore.kind}`, (around) => this.do(chore, around));
    for (const test of tests) {
      const { project, askedAt } = test;
      listed.set(`${project}:${askedAt}`, async (around) => {
        const result = await testProject(test, around);
        await this.send({ type: 'project.tested', project, askedAt, result }, around.abort);
      });
    }
    for (const key of this.started.keys()) if (!listed.has(key)) this.drop(key);
    return [...listed].flatMap(([key, work]) =>
      this.started.has(key) ? [] : () => this.start(key, work),
    );
  }

  async stop(): Promise<void> {
    for (const key of this.started.keys()) this.drop(key);
    await Promise.all(this.ending);
  }

  private start(key: string, work: Work): void {
    const stop = new AbortController();
    const ended = work({ engine: this.engine, trees: this.trees, abort: stop.signal }).catch(
      (error: unknown) => void (stop.signal.aborted || this.report(messageOf(error))),
    );
    this.started.set(key, { stop, ended });
  }

  private drop(key: string): void {
    const { stop, ended } = this.started.get(key) ?? {};
    this.started.delete(key);
    stop?.abort();
    if (ended) this.ending.add(ended);
    void ended?.then(() => this.ending.delete(ended));
  }

  private async do(chore: Chore, around: Surroundings): Promise<void> {
    const { run, seq, kind, repository } = chore;
    const changesTarget = kind === 'land' || kind === 'revert';
    const before = changesTarget ? this.landings.get(repository) : undefined;
    const done = Promise.resolve(before).then(() =>
      around.abort.aborted ? {} : doChore(chore, around),
    );
    if (changesTarget) this.landings.set(repository, done);
    await this.send({ type: 'run.report', run, seq, kind, outcome: await done }, around.abort);
    if (changesTarget) new PendingMoves(this.trees, chore).forget();
  }

  /** What was done must be recorded, so a refusal, such as for a locked to-do, is waited out. */
  private async send(action: Action, signal: AbortSignal): Promise<void> {
    for (;;) {
      signal.throwIfAborted();
      const result = await this.engine.write({ action });
      if (result.ok) return;
      this.report(`The runner's ${action.type} was refused: ${result.message}`);
      await sleep(RESEND_MS, undefined, { signal });
    }
  }
}
