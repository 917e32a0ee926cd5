import { LRUCache } from 'lru-cache';
import type { CommandRun } from '@/lib/contract/project-rules';
import type { Check } from '@/lib/contract/proof';
import { SetupFailed, type PreparedTree } from '../project/prepared-tree';
import type { Order, PreparedTrees } from '../project/prepared-trees';
import { causeOf, witnessCommit } from './witness';

const TESTS_NAMED = 50;

/** Jobs share their base. Only a pass is kept, since a failure may lie in the machine. */
const passedBases = new LRUCache<string, true>({ max: 100 });

/** A set-up that fails on a commit is that commit's failure. */
function asFailure(error: unknown): CommandRun {
  if (error instanceof SetupFailed) return error.run;
  throw error;
}

async function judge(tree: PreparedTree, command: string, order: Order, base: string) {
  const { repository, commit, abort } = order;
  const checkAt = (other: string) =>
    tree.moveTo(other, abort).then(() => tree.check(command, abort), asFailure);
  async function failsOnBase(): Promise<boolean> {
    const key = JSON.stringify([repository, base, command]);
    if (!passedBases.has(key) && (await checkAt(base)).passed) passedBases.set(key, true);
    return !passedBases.has(key);
  }

  const own = await tree.check(command, abort);
  if (!own.passed) return { ...own, failsOnBase: commit === base || (await failsOnBase()) };
  const old = await witnessCommit(tree.checkout, base, commit);
  if (!old) return own;
  const run = await checkAt(old.commit);
  const witness = { ...run, tests: old.tests.slice(0, TESTS_NAMED), cause: causeOf(run) };
  return { ...own, witness, failsOnBase: run.passed ? undefined : await failsOnBase() };
}

/**
 * Runs the check in a tree that no worker has touched, so only the commit counts. With `base`, it
 * also asks whether the new tests fail on the old code, and whether the check did so already.
 */
export async function checkCommit(
  trees: PreparedTrees,
  order: Order,
  command: string,
  base?: string,
): Promise<Check> {
  const work = (tree: PreparedTree) =>
    base ? judge(tree, command, order, base) : tree.check(command, order.abort);
  return { ...(await trees.borrow(order, work).catch(asFailure)), commit: order.commit };
}
