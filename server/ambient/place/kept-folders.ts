import { existsSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import pLimit from 'p-limit';
import { messageOf } from '@/lib/contract/errors';
import { scratchNameOf, type KeptFolder } from '@/lib/contract/work';
import type { ActionOf } from '@/lib/contract/write';
import type { EngineClient } from '@/lib/mcp/engine-client';
import { findUncommitted } from '@/server/git/uncommitted';
import { attempt } from '@/server/system/faults';
import { entriesIn } from '@/server/system/read-file';
import type { Work } from '../lane';
import { describeFolder, revisionOfHeld } from './folder-contents';
import type { IdleFolder, WorkTrees } from './work-trees';

/** Tells the engine which folders are kept and what they hold, and deletes those that the host discards. */
export class KeptFolders {
  /** Those that this process has described since a run last used them. */
  private readonly described = new Set<string>();
  private busyRuns: string[] = [];
  /** One at a time, since measuring a folder can take long. */
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly engine: EngineClient,
    private readonly trees: WorkTrees,
    private readonly report: (message: string) => void,
  ) {}

  /** What must be done for the records and the disk to agree. */
  workOf(records: KeptFolder[], busyRuns: string[]): Map<string, Work> {
    this.busyRuns = busyRuns;
    const idle = [...this.trees.kept(busyRuns), ...this.scratchFolders()];
    const isIdle = (folder: string) => idle.some((each) => each.folder === folder);
    for (const folder of this.described) if (!isIdle(folder)) this.described.delete(folder);
    const listed = new Map<string, Work>();
    const list = (key: string, work: Work) =>
      listed.set(key, (abort) => this.inTurn(() => abort.aborted || work(abort)));
    for (const { folder } of records)
      if (!isIdle(folder)) list(`forget:${folder}`, () => this.record(folder, null));
    for (const each of idle) {
      const { folder } = each;
      const record = records.find((one) => one.folder === folder);
      if (record?.discarding)
        list(`discard:${folder}`, (abort) => this.discard(each, record.revision, abort));
      else if (!this.described.has(folder))
        list(`describe:${folder}`, (abort) => this.describe(each, abort));
    }
    return listed;
  }

  /** Where the runs that have no project work. They lie beside the work trees. */
  private scratchFolders(): IdleFolder[] {
    const root = path.join(path.dirname(this.trees.root), 'scratch');
    const isBusy = (name: string) => this.busyRuns.some((run) => scratchNameOf(run) === name);
    return entriesIn(root)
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

  /** `abort` fires if a run takes the folder meanwhile, and the description then does not last. */
  private async describe({ folder, held }: IdleFolder, abort: AbortSignal): Promise<void> {
    await this.record(folder, await describeFolder(folder, await held()));
    if (!abort.aborted) this.described.add(folder);
  }

  /** If it holds more than the host was told, it stays, and they are told again. */
  private async discard(idle: IdleFolder, told: string, abort: AbortSignal): Promise<void> {
    const { folder, held, discardIf } = idle;
    const isAsTold = async () => (await revisionOfHeld(folder, await held())) === told;
    await discardIf(isAsTold).catch((error: unknown) =>
      // In English: it goes to the console.
      this.report(`A kept folder could not be deleted: ${messageOf(error)}`),
    );
    await (existsSync(folder) ? this.describe(idle, abort) : this.record(folder, null));
  }

  private async record(folder: string, contents: ActionOf<'folder.keep'>['contents']) {
    const result = await this.engine.write({ action: { type: 'folder.keep', folder, contents } });
    if (!result.ok) throw new Error(result.message);
  }
}
