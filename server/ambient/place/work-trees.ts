import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir, realpath, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { messageOf, Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { Agenda } from '@/lib/contract/views/agenda';
import type { HeldFile } from '@/lib/contract/work';
import { addWorkTree, branchFor, tipOf } from '@/server/git/add-work-tree';
import { gitIn, type Checkout } from '@/server/git/checkout';
import {
  commitWork,
  keepStrayCommits,
  returnToBranch,
  type Committed,
  type Start,
} from '@/server/git/commit-work';
import { git, tryGit } from '@/server/git/git';
import { requireRepository } from '@/server/git/repository';
import { findUncommitted } from '@/server/git/uncommitted';
import { attempt } from '@/server/system/faults';
import { replaceJson } from '@/server/system/replace-file';

export type Place = NonNullable<Agenda['ready'][number]['place']>;

export interface WorkTree extends Checkout {
  /** The commit that the branch began from. */
  base: string;
  /** The branch was made just now. */
  isNew: boolean;
  commit(message: string): Promise<Committed>;
}

/** A folder that no run is using, and that could not be removed without a loss. */
export interface IdleFolder {
  folder: string;
  held: () => Promise<HeldFile[]>;
  discardIf: (isAsTold: () => Promise<boolean>) => Promise<void>;
}

type OnCommit = (run: string, work: Committed) => Promise<void>;

/** `<name>.json`, beside each work tree. */
const noteSchema = z.object({
  version: z.literal(1),
  repository: z.string(),
  /** Absent while the folder is made or removed: committing half a folder would delete files. */
  gitDir: z.string().optional(),
  /** Earlier releases wrote none of the fields below. */
  run: z.string().optional(),
  branch: z.string().optional(),
  /** Set from the start of an attempt until its work is committed, so that it outlasts a crash. */
  start: z.object({ commit: z.string(), at: z.number() }).optional(),
  /** Its run has ended, and it holds what no branch does. */
  kept: z.boolean().optional(),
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

const startingAt = (commit: string): Start => ({ commit, at: Math.floor(Date.now() / 1000) });

/** The git work trees of one brain's runs. Each has one user at a time. */
export class WorkTrees {
  private readonly turns = new Map<string, Promise<unknown>>();
  /** Those that could not be removed. They are tried again at the next start. */
  private readonly stuck = new Set<string>();

  constructor(
    readonly root: string,
    private readonly report: (message: string) => void,
  ) {}

  use<T>(place: Place, work: (tree: WorkTree) => Promise<T>): Promise<T> {
    const name = nameOf(place.run);
    return this.inTurn(name, async () => work(await this.open(name, place)));
  }

  /** The work trees that belong to none of these runs, and that are neither in use nor kept. */
  leftOver(runs: string[]): string[] {
    return this.unused(runs).filter((name) => !this.turns.has(name) && !this.isKept(name));
  }

  /** Those that belong to none of these runs, and that removing has left in place. */
  kept(runs: string[]): IdleFolder[] {
    return this.unused(runs)
      .filter((name) => this.isKept(name) && existsSync(path.join(this.root, name)))
      .map((name) => {
        const folder = path.join(this.root, name);
        return {
          folder,
          held: () => findUncommitted({ ...attempt(() => this.noteOf(name)), folder }),
          discardIf: (isAsTold) =>
            this.inTurn(name, async () => {
              if (this.isKept(name) && (await isAsTold())) await this.discard(name);
            }),
        };
      });
  }

  /** Commits what is left in it first. The folder stays if that fails, or if anything would be lost. */
  async remove(name: string, onCommit?: OnCommit): Promise<void> {
    await this.inTurn(name, () => this.close(name, onCommit)).catch((error: unknown) => {
      this.stuck.add(name);
      // In English: it goes to the console.
      this.report(`The work tree ${path.join(this.root, name)} is kept: ${messageOf(error)}`);
    });
  }

  async idle(): Promise<void> {
    await Promise.all(this.turns.values());
  }

  private unused(runs: string[]): string[] {
    const needed = new Set(runs.map(nameOf));
    return (existsSync(this.root) ? readdirSync(this.root) : [])
      .flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? [])
      .filter((name) => !needed.has(name));
  }

  /** One that the host has deleted by hand is left over again, so that git forgets it too. */
  private isKept(name: string): boolean {
    if (this.stuck.has(name)) return true;
    return !!attempt(() => this.noteOf(name))?.kept && existsSync(path.join(this.root, name));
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
      throw new Refusal('unavailable', say('runner.work-tree-note-damaged', { file }));
    }
  }

  private note(name: string, note: Omit<Note, 'version'>): void {
    replaceJson(this.notePath(name), { version: 1, ...note });
  }

  /** The work tree as an earlier step or a crash left it, if it is there. */
  private async found(name: string, note: Note | undefined): Promise<Checkout | undefined> {
    const folder = path.join(this.root, name);
    // A link in its place may lead to the owner's checkout.
    const isFolder = attempt(() => lstatSync(folder))?.isDirectory();
    if (!note?.gitDir || !isFolder || readdirSync(folder).length === 0) return undefined;
    const { gitDir, repository, branch = `cosmos/${name}` } = note;
    if (!existsSync(gitDir)) {
      throw new Refusal('unavailable', say('runner.work-tree-orphaned', { repository, folder }));
    }
    // It is nobody else's turn, so a lock is from a git that was killed.
    for (const lock of ['index.lock', 'HEAD.lock'])
      await rm(path.join(gitDir, lock), { force: true });
    const link = path.join(folder, '.git');
    // In English: git reads it.
    if (!attempt(() => lstatSync(link))) await writeFile(link, `gitdir: ${gitDir}\n`);
    return { repository, folder: await realpath(folder), gitDir, branch };
  }

  private async open(name: string, { run, repository, base }: Place): Promise<WorkTree> {
    requireRepository(repository);
    const note = this.noteOf(name);
    const found = note?.repository === repository ? await this.found(name, note) : undefined;
    if (!found) await this.close(name);
    if (!found && this.noteOf(name)) {
      const folder = path.join(this.root, name);
      throw new Refusal('conflict', say('folders.of-another-repository', { folder }));
    }

    const branch = found?.branch ?? (await branchFor(repository, name));
    const tip = await tipOf(repository, branch);
    const first = tip ?? (await git(repository, ['rev-parse', 'HEAD'])).trim();
    const isNew = !tip && (!found || !!note?.kept);
    if (isNew) await git(repository, ['branch', '--no-track', branch, first]);
    if (found && note?.kept) await returnToBranch(found);
    const checkout = found ?? (await this.add(name, repository, branch));
    const ready = { repository, gitDir: checkout.gitDir, run, branch };
    let start = (found && note?.start) ?? startingAt(first);
    this.note(name, { ...ready, start });
    this.stuck.delete(name);

    const commit = async (message: string) => {
      const work = await commitWork(checkout, start, message);
      start = startingAt(work.commit);
      this.note(name, ready);
      return work;
    };
    // A branch that was deleted begins anew, so the base in the run's log no longer holds.
    const known = base && !isNew && (await tryGit(repository, ['merge-base', base, first]));
    return { ...checkout, base: known || first, isNew, commit };
  }

  private async add(name: string, repository: string, branch: string): Promise<Checkout> {
    await mkdir(this.root, { recursive: true, mode: 0o700 });
    this.note(name, { repository });
    return addWorkTree({ repository, folder: await this.erase(name, repository), branch });
  }

  private async close(name: string, onCommit?: OnCommit): Promise<void> {
    const note = this.noteOf(name);
    if (!note) return;
    const checkout = await this.found(name, note);
    if (!checkout) return this.forget(name, note.repository);
    if (note.kept) return;

    const here = gitIn(checkout);
    const tip =
      (await tipOf(note.repository, checkout.branch)) ?? (await here.run('rev-parse', 'HEAD'));
    const work = await commitWork(checkout, note.start ?? startingAt(tip), LEFT_BEHIND);
    if (note.run && (note.start || work.commit !== tip)) await onCommit?.(note.run, work);
    if ((await findUncommitted(checkout)).length === 0) return this.forget(name, note.repository);
    // The owner can neither check out nor delete a branch that a work tree is on.
    await here.run('update-ref', '--no-deref', 'HEAD', work.commit);
    this.note(name, { ...note, start: undefined, kept: true });
  }

  private async discard(name: string): Promise<void> {
    const note = attempt(() => this.noteOf(name));
    const checkout = await this.found(name, note).catch(() => undefined);
    if (checkout) await keepStrayCommits(checkout);
    await this.forget(name, note?.repository ?? this.root);
    this.stuck.delete(name);
  }

  private async forget(name: string, repository: string): Promise<void> {
    this.note(name, { repository });
    await this.erase(name, repository);
    await rm(this.notePath(name));
  }

  /** "git worktree prune" would also forget the owner's work trees on a disk that is unplugged. */
  private async erase(name: string, repository: string): Promise<string> {
    const folder = path.join(await realpath(this.root), name);
    await rm(folder, { recursive: true, force: true });
    await tryGit(repository, ['worktree', 'remove', '--force', '--force', folder]);
    return folder;
  }
}
