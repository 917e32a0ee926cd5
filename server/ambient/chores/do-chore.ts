import { redact } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { messageOf } from '@/lib/contract/errors';
import type { ProjectTest } from '@/lib/contract/project-rules';
import type { Chore, ChoreOutcome, Chores } from '@/lib/contract/proof';
import type { CommittedWork } from '@/lib/contract/work';
import type { EngineClient } from '@/lib/mcp/engine-client';
import { gitIn } from '@/server/git/checkout';
import { forkPoint } from '@/server/git/merge';
import { pushBranch } from '@/server/git/push';
import { recordCommit } from '../place/record-commit';
import { nameOf, type WorkTrees } from '../place/work-trees';
import { SetupFailed } from '../project/prepared-tree';
import { checkCommit } from './checks';
import { land, revert } from './land';

interface Surroundings {
  engine: EngineClient;
  trees: WorkTrees;
  abort: AbortSignal;
}

const causeOf = (error: unknown) => truncate(redact(messageOf(error)), 2000);

async function outcomeOf(chore: Chore, { engine, trees, abort }: Surroundings) {
  const { kind, run, repository, rules, branch, target } = chore;
  if (kind === 'notice') return {};
  if (kind === 'revert') return revert(chore, trees);
  // What the person has changed in the run's folder is work too.
  const record = (_run: string, work: CommittedWork) => recordCommit(engine, { run }, work);
  if (kind === 'land') {
    await trees.remove(nameOf(run), record);
    return land(chore, trees, abort);
  }
  await trees.commitEdits(run, record);
  const git = gitIn(repository);
  const commit = await git.tipOf(branch);
  if (!commit || (chore.commit ?? commit) !== commit)
    return { obstacle: { kind: 'stale', files: [] } } satisfies ChoreOutcome;
  if (kind === 'push') return { pushed: await pushBranch(repository, { branch, commit, target }) };
  if (!rules.check) return {};
  const base = await forkPoint(git, chore.base, commit, await git.tipOf(target));
  const order = { repository, rules, commit, abort };
  return { check: await checkCommit(trees.prepared, order, rules.check, base) };
}

/** Each chore can be done again after a crash, with the same result. */
export function doChore(chore: Chore, around: Surroundings): Promise<ChoreOutcome> {
  return outcomeOf(chore, around).catch((error: unknown) => ({
    obstacle: { kind: 'git', files: [], detail: causeOf(error) },
  }));
}

/** Tries a project's rules in a fresh work tree, on the commit that a job would start from. */
export async function testProject(
  { repository, rules, from }: Chores['tests'][number],
  trees: WorkTrees,
  abort: AbortSignal,
): Promise<NonNullable<ProjectTest['result']>> {
  try {
    const git = gitIn(repository);
    const commit = (await git.tipOf(from)) ?? (await git.run('rev-parse', 'HEAD'));
    const order = { repository, rules, commit, abort };
    return await trees.prepared.borrow(
      order,
      async (tree) => ({
        copied: tree.recipe.copied,
        setup: tree.setupRun,
        check: rules.check ? await tree.check(rules.check, abort) : undefined,
      }),
      true,
    );
  } catch (error) {
    if (error instanceof SetupFailed) return { copied: [], setup: error.run };
    return { copied: [], error: causeOf(error) };
  }
}
