import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir, realpath, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { messageOf, Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { Agenda } from '@/lib/contract/views/agenda';
import { commitWork, type Checkout } from '@/server/git/commit-work';
import { git, tryGit } from '@/server/git/git';
import { requireRepository } from '@/server/git/repository';

export type Place = NonNullable<Agenda['ready'][number]['place']>;

export interface WorkTree extends Checkout {
  /** The commit that the branch began from. */
  base: string;
}

/** `<name>.json`, beside each work tree. */
const noteSchema = z.object({
  version: z.literal(1),
  repository: z.string(),
  /** Absent while the folder is made or removed: committing half a folder would delete files. */
  gitDir: z.string().optional(),
});

type Note = z.infer<typeof noteSchema>;

// In English: it is a commit message.
const LEFT_BEHIND = 'Keep the work of a step that was interrupted\n';

/** A run's id holds its workflow's name, which may have characters that a branch's cannot. */
function nameOf(run: string): string {
  const name = run.replace(/[^\w-]/g, '-');
  if (name === run) return name;
  return `${name}-${createHash('sha256').update(run).digest('hex').slice(0, 8)}`;
}

const branchOf = (name: string) => `cosmos/${name}`;

/** The git work trees of one brain's runs. Each has one user at a time. */
export class WorkTrees {
  private readonly turns = new Map<string, Promise<unknown>>();
  /** Those that could not be removed. They are tried again at the next start. */
  private readonly stuck = new Set<string>();

  constructor(
    private readonly root: string,
    private readonly report: (message: string) => void,
  ) {}

  use<T>(place: Place, work: (tree: WorkTree) => Promise<T>): Promise<T> {
    const name = nameOf(place.run);
    return this.inTurn(name, async () => work(await this.open(name, place)));
  }

  /** The work trees that belong to none of these runs, and that nothing is using. */
  leftOver(runs: string[]): string[] {
    const needed = new Set([...runs.map(nameOf), ...this.turns.keys(), ...this.stuck]);
    return (existsSync(this.root) ? readdirSync(this.root) : [])
      .flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? [])
      .filter((name) => !needed.has(name));
  }

  /** Commits what is left in it first. If that fails, the folder stays. */
  remove(name: string): void {
    this.inTurn(name, () => this.close(name)).catch((error: unknown) => {
      this.stuck.add(name);
      // In English: it goes to the console.
      this.report(`The work tree ${path.join(this.root, name)} is kept: ${messageOf(error)}`);
    });
  }

  async idle(): Promise<void> {
    await Promise.all(this.turns.values());
  }

  private inTurn<T>(name: string, work: () => Promise<T>): Promise<T> {
    const result = (this.turns.get(name) ?? Promise.resolve()).then(work);
    const turn: Promise<unknown> = result
      .catch(() => {})
      .then(() => this.turns.get(name) === turn && this.turns.delete(name));
    this.turns.set(name, turn);
    return result;
  }

  private notePath(name: string): string {
    return path.join(this.root, `${name}.json`);
  }

  private noteOf(name: string): Note | undefined {
    const file = this.notePath(name);
    if (!existsSync(file)) return undefined;
    try {
      return noteSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
    } catch {
      throw new Refusal('unavailable', say('runner.damaged-from-newer-cosmos', { file }));
    }
  }

  private async note(name: string, note: Omit<Note, 'version'>): Promise<void> {
    const file = this.notePath(name);
    await writeFile(`${file}.new`, JSON.stringify({ version: 1, ...note }));
    await rename(`${file}.new`, file);
  }

  /** The work tree as an earlier step or a crash left it, if it is there. */
  private async found(name: string, note: Note | undefined): Promise<Checkout | undefined> {
    const folder = path.join(this.root, name);
    if (!note?.gitDir || !existsSync(folder) || readdirSync(folder).length === 0) return undefined;
    const { gitDir, repository } = note;
    if (!existsSync(gitDir)) {
      throw new Refusal('unavailable', say('runner.no-longer-knows-work', { repository, folder }));
    }
    // It is nobody else's turn, so a lock is from a git that was killed.
    for (const lock of ['index.lock', 'HEAD.lock'])
      await rm(path.join(gitDir, lock), { force: true });
    const link = path.join(folder, '.git');
    // In English: git reads it.
    if (!existsSync(link)) await writeFile(link, `gitdir: ${gitDir}\n`);
    return { folder: await realpath(folder), gitDir, branch: branchOf(name) };
  }

  private async open(name: string, { repository, base }: Place): Promise<WorkTree> {
    requireRepository(repository);
    const branch = branchOf(name);
    const note = this.noteOf(name);
    const kept = note?.repository === repository ? await this.found(name, note) : undefined;
    if (!kept) await this.close(name);

    const tip = await tryGit(repository, ['rev-parse', '--verify', `refs/heads/${branch}`]);
    const start = tip ?? (await git(repository, ['rev-parse', 'HEAD'])).trim();
    if (!tip && !kept) await git(repository, ['branch', '--no-track', branch, start]);
    const checkout = kept ?? (await this.add(name, repository));
    this.stuck.delete(name);
    // A branch that was deleted begins anew, so the base in the run's log no longer holds.
    const known = base && (tip || kept) && (await tryGit(repository, ['merge-base', base, start]));
    return { ...checkout, base: known || start };
  }

  private async add(name: string, repository: string): Promise<Checkout> {
    await mkdir(this.root, { recursive: true, mode: 0o700 });
    const folder = path.join(await realpath(this.root), name);
    const branch = branchOf(name);
    await this.note(name, { repository });
    await this.discard(name, repository);
    await git(repository, ['worktree', 'add', folder, branch]);
    const gitDir = (await git(folder, ['rev-parse', '--absolute-git-dir'])).trim();
    await this.note(name, { repository, gitDir });
    return { folder, gitDir, branch };
  }

  private async close(name: string): Promise<void> {
    const note = this.noteOf(name);
    if (!note) return;
    const checkout = await this.found(name, note);
    if (checkout) await commitWork(checkout, LEFT_BEHIND);
    await this.note(name, { repository: note.repository });
    await this.discard(name, note.repository);
    await rm(this.notePath(name));
  }

  /** "git worktree prune" would also forget the owner's work trees on a disk that is unplugged. */
  private async discard(name: string, repository: string): Promise<void> {
    const folder = path.join(await realpath(this.root), name);
    await rm(folder, { recursive: true, force: true });
    await tryGit(repository, ['worktree', 'remove', '--force', '--force', folder]);
  }
}
