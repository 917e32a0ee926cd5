import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { mkdir, realpath, rm, symlink } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { ProjectRules } from '@/lib/contract/project-rules';
import { eraseWorkTree, moveWorkTree, register, unregister } from '@/server/git/add-work-tree';
import type { Checkout } from '@/server/git/checkout';
import { providedSchema } from '@/server/git/provided';
import { entriesIn, readJson } from '@/server/system/read-file';
import { replaceJson } from '@/server/system/replace-file';
import { filesToCopy, stampOfFiles } from './copied-files';
import { PreparedTree, type Recipe } from './prepared-tree';

/** `<name>.json`, beside each folder. Without `spare`, the folder is in use or was left by a crash. */
const noteSchema = z.object({
  version: z.literal(1),
  repository: z.string(),
  spare: z
    .object({ stamp: z.array(z.string()), commit: z.string(), provided: providedSchema })
    .optional(),
});

type Spare = NonNullable<z.infer<typeof noteSchema>['spare']> & { folder: string };

export interface Order {
  repository: string;
  rules: Pick<ProjectRules, 'copy' | 'setup'>;
  commit: string;
  abort: AbortSignal;
}

const stampOf = ({ repository, setup, copied }: Recipe) => [
  setup ?? '',
  ...stampOfFiles(repository, copied),
];

/**
 * Gives out work trees in which a project can run, each to one user. A set-up is slow, so one spare
 * for each repository is set up ahead. Git does not know of a spare, so the owner never sees it.
 */
export class PreparedTrees {
  private readonly spares = new Map<string, Promise<Spare | undefined>>();
  private readonly stopping = new AbortController();
  private loaded: Promise<string> | undefined;

  constructor(private readonly root: string) {}

  /** Lends a tree, and removes it afterwards. `fresh` takes no spare and leaves none. */
  async borrow<T>(order: Order, work: (tree: PreparedTree) => Promise<T>, fresh = false) {
    const tree = await this.take(order, fresh);
    try {
      return await work(tree);
    } finally {
      await this.remove(order.repository, tree.checkout.folder);
    }
  }

  /** A tree for good, at `folder`. */
  async handOver(order: Order, folder: string): Promise<Checkout> {
    const { checkout, provided } = await this.take(order, false);
    await moveWorkTree(checkout, folder);
    // Some tools write the folder's path into what they install, as Python does in its scripts.
    await symlink(folder, checkout.folder, 'junction');
    await rm(`${checkout.folder}.json`);
    return { ...checkout, folder, provided };
  }

  /** An earlier start has left something here, which `tidy` has yet to look at. */
  get isUntidy(): boolean {
    return !this.loaded && entriesIn(this.root).length > 0;
  }

  /** Gives the real path of the root. */
  tidy(): Promise<string> {
    return (this.loaded ??= this.load());
  }

  async idle(): Promise<void> {
    await this.loaded?.catch(() => {});
    await Promise.all(this.spares.values());
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.idle();
  }

  private async take({ repository, rules, commit, abort }: Order, fresh: boolean) {
    await this.tidy();
    const recipe = {
      repository,
      setup: rules.setup,
      copied: await filesToCopy(repository, rules.copy),
    };
    const waiting = fresh ? undefined : this.spares.get(repository);
    if (!fresh) this.spares.delete(repository);
    const spare = await waiting;
    const fits = spare && isDeepStrictEqual(spare.stamp, stampOf(recipe));
    if (spare && !fits) await this.remove(repository, spare.folder);
    const tree = await (fits
      ? this.wake(spare, recipe, commit, abort)
      : this.make(recipe, commit, abort));
    if (!fresh && recipe.setup && !this.spares.has(repository))
      this.spares.set(repository, this.makeSpare(recipe, commit));
    return tree;
  }

  private async make(recipe: Recipe, commit: string, abort: AbortSignal): Promise<PreparedTree> {
    const folder = path.join(await this.tidy(), randomUUID().slice(0, 8));
    return this.inFolder(recipe, folder, () => PreparedTree.make(recipe, folder, commit, abort));
  }

  private wake(spare: Spare, recipe: Recipe, commit: string, abort: AbortSignal) {
    return this.inFolder(recipe, spare.folder, async () => {
      const checkout = await register(recipe.repository, spare.folder, spare.commit);
      const tree = new PreparedTree(recipe, checkout, spare.commit, spare.provided);
      if (commit !== spare.commit) await tree.moveTo(commit, abort);
      return tree;
    });
  }

  private async inFolder<T>({ repository }: Recipe, folder: string, work: () => Promise<T>) {
    replaceJson(`${folder}.json`, { version: 1, repository });
    try {
      return await work();
    } catch (error) {
      await this.remove(repository, folder);
      throw error;
    }
  }

  /** If it fails, the next job runs the set-up itself and shows why. */
  private async makeSpare(recipe: Recipe, commit: string): Promise<Spare | undefined> {
    try {
      const stamp = stampOf(recipe);
      const { checkout, provided } = await this.make(recipe, commit, this.stopping.signal);
      await unregister(checkout);
      const spare = { stamp, commit, provided };
      replaceJson(`${checkout.folder}.json`, { version: 1, repository: recipe.repository, spare });
      return { ...spare, folder: checkout.folder };
    } catch {
      return undefined;
    }
  }

  private async remove(repository: string, folder: string): Promise<void> {
    await eraseWorkTree(repository, folder);
    await rm(`${folder}.json`, { force: true });
  }

  /** Finds the spares of an earlier start, and removes all else that it left. */
  private async load(): Promise<string> {
    await mkdir(this.root, { recursive: true, mode: 0o700 });
    const root = await realpath(this.root);
    for (const entry of readdirSync(root, { withFileTypes: true })) {
      const file = path.join(root, entry.name);
      const isDeadLink = entry.isSymbolicLink() && !existsSync(file);
      if (isDeadLink || entry.name.endsWith('.aside')) await rm(file, { recursive: true });
      if (!entry.name.endsWith('.json')) continue;
      const folder = file.slice(0, -'.json'.length);
      const { repository = root, spare } = readJson(file, noteSchema) ?? {};
      if (spare && existsSync(folder) && existsSync(repository) && !this.spares.has(repository))
        this.spares.set(repository, Promise.resolve({ ...spare, folder }));
      // One that resists is tried again at the next start, and must not stop every job until then.
      else await this.remove(repository, folder).catch(() => {});
    }
    return root;
  }
}
