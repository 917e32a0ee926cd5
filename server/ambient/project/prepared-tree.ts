import type { CommandRun, ProjectRules } from '@/lib/contract/project-rules';
import { addWorkTree } from '@/server/git/add-work-tree';
import { gitIn, type Checkout } from '@/server/git/checkout';
import type { Provided } from '@/server/git/provided';
import { MANIFEST, onlyInstalls } from '@/server/git/suggested-rules';
import { copyFiles, maskFor } from './copied-files';
import { runCommand } from './run-command';

/** How a project's work trees are furnished. */
export interface Recipe extends Pick<ProjectRules, 'setup'> {
  repository: string;
  copied: string[];
}

export class SetupFailed extends Error {
  constructor(readonly run: CommandRun) {
    super(run.output);
  }
}

const asPattern = (entry: string) => `/${entry.replace(/[\\*?[ ]/g, '\\$&')}`;

/** A work tree on no branch, in which the project can run. No worker has been in it. */
export class PreparedTree {
  readonly mask: (text: string) => string;
  /** The last run of the set-up command. */
  setupRun: CommandRun | undefined;

  constructor(
    readonly recipe: Recipe,
    readonly checkout: Checkout,
    /** The commit that it was last set up for. */
    public commit: string,
    public provided: Provided,
  ) {
    this.mask = maskFor(recipe.repository, recipe.copied);
  }

  static async make(recipe: Recipe, folder: string, commit: string, abort: AbortSignal) {
    const { repository, copied } = recipe;
    const checkout = await addWorkTree({ repository, folder, branch: commit });
    await copyFiles(repository, copied, folder);
    const tree = new PreparedTree(recipe, checkout, commit, { copied, made: [], at: 0 });
    await tree.setUp(abort);
    return tree;
  }

  /** Drops what a check has left, such as a build of other code, and sets up again if need be. */
  async moveTo(commit: string, abort: AbortSignal): Promise<void> {
    const git = gitIn(this.checkout);
    const { setup, copied } = this.recipe;
    const changed = await git.changedFiles(this.commit, commit);
    await git.run('reset', '--hard', commit);
    const isReady =
      changed.length === 0 ||
      !setup ||
      (onlyInstalls(this.checkout.folder, setup) && !changed.some((file) => MANIFEST.test(file)));
    const kept = isReady ? this.provided.made : copied;
    await git.run('clean', '-ffdx', ...kept.map((entry) => `--exclude=${asPattern(entry)}`));
    this.commit = commit;
    if (!isReady) await this.setUp(abort);
  }

  check(command: string, abort: AbortSignal): Promise<CommandRun> {
    return runCommand('check', command, { folder: this.checkout.folder, mask: this.mask, abort });
  }

  private async setUp(abort: AbortSignal): Promise<void> {
    const { setup, copied } = this.recipe;
    const git = gitIn(this.checkout);
    if (setup) {
      const place = { folder: this.checkout.folder, mask: this.mask, abort };
      this.setupRun = await runCommand('setup', setup, place);
      // A lock file that the installer rewrote is no part of any job.
      await git.run('reset', '--hard');
    }
    const others = await git.list('ls-files', '-z', '--others', '--directory');
    const made = others.map((entry) => entry.replace(/\/$/, ''));
    this.provided = { copied, made, at: Date.now() + 1 };
    if (this.setupRun?.passed === false) throw new SetupFailed(this.setupRun);
  }
}
