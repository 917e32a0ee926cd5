import type { Chore, Chores } from '@/lib/contract/proof';
import type { Action } from '@/lib/contract/write';
import { EngineClient } from '@/lib/mcp/engine-client';
import { pause } from '../deliver';
import type { Work } from '../lane';
import { WorkTrees } from '../place/work-trees';
import { doChore, testProject } from './do-chore';
import { PendingMoves } from './pending-moves';

// All in English: it goes to the console.

/** Turns what `brain://repository-agenda` lists into work, which ends with its report. */
export class ChoreList {
  /** Two landings in one repository take turns, so that the second is checked against the first. */
  private readonly landings = new Map<string, Promise<unknown>>();

  constructor(
    private readonly engine: EngineClient,
    private readonly trees: WorkTrees,
    private readonly report: (message: string) => void,
  ) {}

  workOf({ chores, tests }: Chores): Map<string, Work> {
    const listed = new Map<string, Work>();
    for (const chore of chores)
      listed.set(`${chore.run}:${chore.seq}:${chore.kind}`, (abort) => this.do(chore, abort));
    for (const test of tests) {
      const { project, askedAt } = test;
      listed.set(`${project}:${askedAt}`, async (abort) => {
        const result = await testProject(test, this.trees, abort);
        await this.send({ type: 'project.tested', project, askedAt, result }, abort);
      });
    }
    return listed;
  }

  private async do(chore: Chore, abort: AbortSignal): Promise<void> {
    const { engine, trees } = this;
    const { run, seq, kind, repository } = chore;
    const changesTarget = kind === 'land' || kind === 'revert';
    const before = changesTarget ? this.landings.get(repository) : undefined;
    const done = Promise.resolve(before).then(() =>
      abort.aborted ? {} : doChore(chore, { engine, trees, abort }),
    );
    if (changesTarget) this.landings.set(repository, done);
    await this.send({ type: 'run.report', run, seq, kind, outcome: await done }, abort);
    if (changesTarget) new PendingMoves(trees, chore).forget();
  }

  /** What was done must be recorded, so any refusal, such as for a locked to-do, is waited out. */
  private async send(action: Action, abort: AbortSignal): Promise<void> {
    for (;;) {
      abort.throwIfAborted();
      const result = await this.engine.write({ action });
      if (result.ok) return;
      this.report(`The runner's ${action.type} was refused: ${result.message}`);
      await pause(abort);
    }
  }
}
