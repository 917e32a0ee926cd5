import { readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '@/lib/contract/errors';
import { scratchNameOf, type KeptFolder } from '@/lib/contract/work';
import type { EngineClient } from '@/lib/mcp/engine-client';
import { findUncommitted } from '@/server/git/uncommitted';
import { attempt } from '@/server/system/faults';
import { describeFolder, revisionOfHeld } from './folder-contents';
import type { IdleFolder, WorkTrees } from './work-trees';

type Chore = () => Promise<unknown>;

/** Tells the engine which folders are kept and what they hold, and deletes those that the host discards. */
export class KeptFolders {
  /** Those that this process has described since a run last used them. */
  private readonly described = new Set<string>();
  private busyRuns: string[] = [];
  private working: Promise<void> | undefined;

  constructor(
    private readonly engine: EngineClient,
    private readonly trees: WorkTrees,
    private readonly report: (message: string) => void,
  ) {}

  /** What must be done for the records and the disk to agree. */
  chores(records: KeptFolder[], busyRuns: string[]): Chore[] {
    this.busyRuns = busyRuns;
    const idle = [...this.trees.kept(busyRuns), ...this.scratchFolders()];
    const isIdle = (folder: string) => idle.some((each) => each.folder === folder);
    for (const folder of this.described) if (!isIdle(folder)) this.described.delete(folder);
    if (this.working) return [];
    return [
      ...records.flatMap(({ folder }) => (isIdle(folder) ? [] : () => this.record(folder, null))),
      ...idle.flatMap((each): Chore[] => {
        const record = records.find(({ folder }) => folder === each.folder);
        if (record?.discarding) return [() => this.discard(each, record.revision)];
        return this.described.has(each.folder) ? [] : [() => this.describe(each)];
      }),
    ];
  }

  /** In the background, since measuring a folder can take long. `done` follows if all went well. */
  start(chores: Chore[], done: () => void): void {
    this.working = (async () => {
      let isDone = true;
      for (const chore of chores) {
        await chore().catch((error: unknown) => {
          isDone = false;
          // In English: it goes to the console.
          this.report(`A kept folder could not be recorded or deleted: ${messageOf(error)}`);
        });
      }
      this.working = undefined;
      if (isDone) done();
    })();
  }

  async idle(): Promise<void> {
    await this.working;
  }

  /** Where the runs that have no project work. They lie beside the work trees. */
  private scratchFolders(): IdleFolder[] {
    const root = path.join(path.dirname(this.trees.root), 'scratch');
    const isBusy = (name: string) => this.busyRuns.some((run) => scratchNameOf(run) === name);
    return (attempt(() => readdirSync(root, { withFileTypes: true })) ?? [])
      .filter((entry) => entry.isDirectory() && !isBusy(entry.name))
      .filter(({ name }) => attempt(() => readdirSync(path.join(root, name)))?.length !== 0)
      .map(({ name }) => {
        const folder = path.join(root, name);
        return {
          folder,
          held: () => findUncommitted({ folder }),
          discardIf: async (isAsTold) => {
            if ((await isAsTold()) && !isBusy(name)) await rm(folder, { recursive: true });
          },
        };
      });
  }

  private async describe({ folder, held }: IdleFolder): Promise<void> {
    this.described.add(folder);
    await this.record(folder, await describeFolder(folder, await held())).catch(
      (error: unknown) => {
        this.described.delete(folder);
        throw error;
      },
    );
  }

  /** If it holds more than the host was told, it stays, and they are told again. */
  private async discard(idle: IdleFolder, told: string): Promise<void> {
    const { folder, held, discardIf } = idle;
    try {
      await discardIf(async () => (await revisionOfHeld(folder, await held())) === told);
    } finally {
      await (attempt(() => readdirSync(folder)) ? this.describe(idle) : this.record(folder, null));
    }
  }

  private async record(
    folder: string,
    contents: Awaited<ReturnType<typeof describeFolder>> | null,
  ) {
    const result = await this.engine.write({ action: { type: 'folder.keep', folder, contents } });
    if (!result.ok) throw new Error(result.message);
  }
}
