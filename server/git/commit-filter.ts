import { lstatSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isSecretFile } from '@/lib/base/secrets/secret-files';
import type { LeftOutFile } from '@/lib/contract/work';
import { attempt } from '@/server/system/faults';
import {
  entriesOf,
  gitIn,
  LINK_MODE,
  SUBMODULE_MODE,
  zeroEnded,
  type Checkout,
  type Git,
  type TreeChange,
} from './checkout';
import { staysOffBranch } from './provided';
import { isDependencyFolder } from './remade';
import { submodulesOf } from './submodules';

function leadsOutside(link: string, target: string): boolean {
  const reached = path.posix.join(path.posix.dirname(link), target.replaceAll('\\', '/'));
  return path.win32.isAbsolute(target) || /^(\.\.|\.git)(\/|$)/.test(reached);
}

/**
 * Takes out of a worker's commits what must not reach the owner's branch: new files of secrets,
 * links that a merge would do harm with, and pointers to commits that only this folder has.
 */
export class CommitFilter {
  readonly leftOut = new Map<string, LeftOutFile['reason']>();
  private readonly git: Git;
  private readonly rewritten = new Map<string, string>();
  private readonly saved = new Set<string>();

  /** `accepted` are commits that are not the worker's. The first is where its work began. */
  constructor(
    private readonly checkout: Checkout,
    private readonly accepted: [string, ...string[]],
  ) {
    this.git = gitIn(checkout);
  }

  /** The same commit, if neither it nor any commit that it brings along needs a change. */
  async commit(tip: string): Promise<string> {
    const brought = await this.git.lines(
      ...['rev-list', '--reverse', '--topo-order', tip, '--not', ...this.accepted],
    );
    for (const id of brought)
      if (!this.rewritten.has(id)) this.rewritten.set(id, await this.rewrite(id));
    return this.rewritten.get(tip) ?? tip;
  }

  /** The tree, with each such path as it was when the work began. */
  async tree(tree: string): Promise<string> {
    const [start] = this.accepted;
    const [barred, provided]: [string[], string[]] = [[], []];
    const changes = await this.git.changes(start, tree);
    const inClear = await this.unencrypted(changes);
    for (const change of changes) {
      if (!change.modes[0] && staysOffBranch(this.checkout, change.path)) {
        if (!(await this.isAccepted(change))) provided.push(change.path);
        continue;
      }
      const reason = inClear.has(change) ? 'secret' : await this.reasonAgainst(change);
      if (!reason || (await this.isAccepted(change))) continue;
      if (reason === 'secret') await this.saveSecret(change);
      this.leftOut.set(change.path, reason);
      barred.push(change.path);
    }
    if (barred.length + provided.length === 0) return tree;
    const listing = ['ls-tree', '-r', '-z', start, '--', ...barred];
    const before = barred.length > 0 ? await this.git.call(listing) : '';
    const removals = [...barred, ...provided].map(
      (file) => `0 ${'0'.repeat(start.length)}\t${file}`,
    );
    return this.combine([tree], zeroEnded(removals) + before);
  }

  /** Lays trees over each other, then entries in the form of `ls-tree -z`. */
  async combine(trees: string[], entries = ''): Promise<string> {
    const index = path.join(this.checkout.gitDir, 'cosmos-index');
    const whole = ['-c', 'core.sparseCheckout=false', '-c', 'core.splitIndex=false'];
    for (const file of [index, `${index}.lock`]) await rm(file, { force: true });
    const git = gitIn(this.checkout, { index });
    await git.run(...whole, 'read-tree', ...trees);
    await git.call([...whole, 'update-index', '-z', '--index-info'], { input: entries });
    return git.run(...whole, 'write-tree');
  }

  /** In a repository that is locked, git stores as it is a file that git-crypt should encrypt. */
  private async unencrypted(changes: TreeChange[]): Promise<Set<TreeChange>> {
    const files = changes.filter(({ modes: [, mode] }) => mode?.startsWith('100'));
    const found = new Set<TreeChange>();
    if (files.length === 0) return found;
    const input = zeroEnded(files.map((file) => file.path));
    const fields = entriesOf(
      await this.git.call(['check-attr', '-z', '--stdin', 'filter'], { input }),
    );
    for (const [index, file] of files.entries()) {
      if (!fields[3 * index + 2]?.startsWith('git-crypt')) continue;
      const stored = await this.git.call(['cat-file', 'blob', file.ids[1] ?? '']);
      if (!stored.startsWith('\0GITCRYPT')) found.add(file);
    }
    return found;
  }

  private async reasonAgainst(change: TreeChange): Promise<LeftOutFile['reason'] | undefined> {
    const [[before, mode], [, id]] = [change.modes, change.ids];
    if (!id) return undefined;
    if (mode === SUBMODULE_MODE) return this.reasonAgainstPointer(change.path, id);
    if (mode === LINK_MODE) return (await this.isHarmfulLink(change, id)) ? 'link' : undefined;
    return !before && isSecretFile(change.path) ? 'secret' : undefined;
  }

  private async reasonAgainstPointer(inner: string, commit: string) {
    const { folder } = this.checkout;
    if (!(await submodulesOf(folder)).has(inner)) return 'repository';
    const gitDir = path.join(folder, inner, '.git');
    const published = ['for-each-ref', '--count=1', '--contains', commit, 'refs/remotes'];
    return (await gitIn(folder).ask('--git-dir', gitDir, ...published)) ? undefined : 'submodule';
  }

  /** A merge replaces an ignored folder by a link of its name, and says nothing. */
  private async isHarmfulLink({ path: link, modes }: TreeChange, blob: string) {
    if (leadsOutside(link, await this.git.call(['cat-file', 'blob', blob]))) return true;
    if (modes[0]) return false;
    if (isDependencyFolder(path.posix.basename(link))) return true;
    const there = attempt(() => lstatSync(path.join(this.checkout.repository, link)));
    return !!there?.isDirectory() && !(await this.git.run('ls-tree', this.accepted[0], '--', link));
  }

  /** It came with one of the owner's commits, which the worker has merged. */
  private async isAccepted({ path: file, ids }: TreeChange): Promise<boolean> {
    for (const commit of this.accepted.slice(1))
      if ((await this.git.idOf(`${commit}:${file}`)) === ids[1]) return true;
    return false;
  }

  /** A secret that is only in the commit would be lost with it, so it is put in the folder. */
  private async saveSecret({ path: file, ids: [, blob] }: TreeChange): Promise<void> {
    if (!blob || this.saved.has(blob)) return;
    this.saved.add(blob);
    if ((await this.git.ask('hash-object', '--', file)) === blob) return;
    const bytes = await this.git.call(['cat-file', 'blob', blob], { encoding: 'latin1' });
    const copy = path.join(await mkdtemp(path.join(this.checkout.folder, 'left-out-')), file);
    await mkdir(path.dirname(copy), { recursive: true });
    await writeFile(copy, bytes, { encoding: 'latin1', mode: 0o600 });
  }

  /** It keeps its author, its dates and its message. A signature would no longer hold. */
  private async rewrite(id: string): Promise<string> {
    const text = await this.git.call(['cat-file', 'commit', id], { encoding: 'latin1' });
    const end = text.indexOf('\n\n');
    const header = text.slice(0, end);
    const tree = await this.tree(/^tree (\w+)/.exec(header)?.[1] ?? '');
    const changed = header
      .replace(/(?<=^tree )\w+/, tree)
      .replace(/(?<=^parent )\w+/gm, (parent) => this.rewritten.get(parent) ?? parent);
    if (changed === header) return id;
    const unsigned = changed.replace(/\ngpgsig.*(\n .*)*/g, '');
    const input = Buffer.from(unsigned + text.slice(end), 'latin1');
    return gitIn(this.checkout, { input }).run('hash-object', '-t', 'commit', '-w', '--stdin');
  }
}
