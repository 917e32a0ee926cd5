import path from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { WorkTrees } from '@/server/ambient/place/work-trees';
import { makeScratch } from '../cli';
import { bareGit, inRepository, makeRepository } from '../repository';

/** A repository, and the work trees of its runs. `sweep` ends every run. */
export function setUp(files: Record<string, string> = { 'a.txt': 'one\n', 'b.txt': 'two\n' }) {
  const scratch = makeScratch();
  onTestFinished(scratch.remove);
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const [name, value] of Object.entries(bareGit)) vi.stubEnv(name, value);
  const shop = makeRepository(path.join(scratch.dir, 'shop'), files);
  const root = path.join(scratch.dir, 'trees');
  const reports: string[] = [];
  const trees = new WorkTrees(root, (message) => reports.push(message));
  const open = (run = 'run-1', repository = shop.dir) =>
    trees.use({ run, repository, base: null }, async (tree) => ({
      ...tree,
      ...inRepository(tree.folder),
    }));
  async function sweep(onCommit?: Parameters<WorkTrees['remove']>[1]) {
    await trees.idle();
    for (const name of trees.leftOver([])) await trees.remove(name, onCommit);
    await trees.idle();
  }
  /** The paths that the kept folders are said to hold. */
  async function kept() {
    const held = await Promise.all(trees.kept([]).map((folder) => folder.held()));
    return held
      .flat()
      .map((file) => file.path)
      .sort();
  }
  return { shop, root, reports, open, sweep, kept, dir: scratch.dir };
}
