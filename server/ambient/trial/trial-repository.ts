import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { isTestFile } from '@/lib/base/test-files';
import { gitIn, zeroEnded } from '@/server/git/checkout';
import { makeCommit } from '@/server/git/make-commit';
import { readChanges } from '@/server/git/read-changes';
import { copyFiles } from '../project/copied-files';

/** Enough history for `git log` and `git blame` to be of use. */
const DEPTH = 50;
const START = 'refs/cosmos/start';

/**
 * A repository of its own, with nothing after the case's base. A work tree would share the owner's
 * objects, and so hold the landed answer.
 */
export class TrialRepository {
  private readonly git;

  constructor(
    readonly folder: string,
    private readonly source: string,
  ) {
    this.git = gitIn({ folder, gitDir: path.join(folder, '.git') });
  }

  /** What the set-up made is committed, so that the diff is the worker's alone. */
  async make(base: string, copied: string[], setUp: () => Promise<void>): Promise<void> {
    const { folder, source, git } = this;
    const commit = await gitIn(source).run('rev-parse', '--verify', `${base}^{commit}`);
    await mkdir(folder, { recursive: true });
    await gitIn(folder).run('init', '--quiet', '--template=');
    const options = ['--quiet', '--no-tags', '--no-write-fetch-head', `--depth=${DEPTH}`];
    await git.run('-c', 'protocol.version=2', 'fetch', ...options, '--', source, commit);
    await git.run('checkout', '--quiet', '-B', 'trial', commit);
    await copyFiles(source, copied, folder);
    await setUp();
    await git.run('update-ref', START, await this.snapshot(copied));
  }

  async changes(copied: string[]) {
    const [base, commit] = [await this.git.run('rev-parse', START), await this.snapshot(copied)];
    return readChanges(this.folder, { branch: 'cosmos/trial', base, commit });
  }

  /** Lays the landed commit's tests over the attempt's work, and removes those that it deleted. */
  async layTests(base: string, landed: string): Promise<void> {
    const index = path.join(this.folder, '.git', 'landed-index');
    const source = gitIn(this.source, { index });
    await source.run('read-tree', landed);
    const all = await source.list('ls-files', '-z');
    for (const { path: file, ids } of await source.changes(base, landed))
      if (!ids[1] && isTestFile(file))
        await this.git.run('rm', '-q', '-f', '--ignore-unmatch', '--', file);
    // All of them, since an attempt could pass by weakening a test that the landing left alone.
    const input = zeroEnded(all.filter(isTestFile));
    await source.call(['--work-tree', this.folder, 'checkout-index', '-f', '-z', '--stdin'], {
      input,
    });
  }

  /** A commit of the folder as it is, without the copied files. It touches no branch. */
  private async snapshot(copied: string[]): Promise<string> {
    const index = path.join(this.folder, '.git', 'snapshot-index');
    const git = gitIn({ folder: this.folder, gitDir: path.dirname(index) }, { index });
    await rm(index, { force: true });
    await git.run('read-tree', 'HEAD');
    await git.run('add', '--all');
    for (const entry of copied)
      await git.run('rm', '-r', '-q', '-f', '--cached', '--ignore-unmatch', '--', entry);
    const tree = await git.run('write-tree');
    // In English: it is a commit message.
    return makeCommit(git, tree, [], 'The folder as it is\n');
  }
}
