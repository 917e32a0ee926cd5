import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { mkdir, realpath, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { NO_RULES } from '@/lib/contract/project-rules';
import type { Agenda } from '@/lib/contract/views/agenda';
import type { HeldFile } from '@/lib/contract/work';
import { addWorkTree, branchFor, eraseWorkTree } from '@/server/git/add-work-tree';
import { gitIn, type Checkout } from '@/server/git/checkout';
import {
  commitWork,
  keepStrayCommits,
  returnToBranch,
  type Committed,
  type Start,
} from '@/server/git/commit-work';
import { forkPoint, takeInConflicts } from '@/server/git/merge';
import { requireRepository } from '@/server/git/repository';
import { findUncommitted } from '@/server/git/uncommitted';
import { attempt } from '@/server/system/faults';
import { entriesIn } from '@/server/system/read-file';
import { replaceJson } from '@/server/system/replace-file';
import { copiesFiles } from '../project/copied-files';
import { PreparedTrees } from '../project/prepared-trees';
import { readNote, type Note } from './work-tree-notes';

export type Place = NonNullable<Agenda['ready'][number]['place']>;

export interface WorkTree extends Checkout {
  /** The commit that the branch began from. */
  base: string;
  /** The branch was made just now. */
  isNew: boolean;
  /** The branch that it began from, unless the owner's checkout was on none. */
  from: string | undefined;
  commit(message: string): Promise<Committed>;
}

/** A folder that no run is using, and that could not be removed without a loss. */
export interface IdleFolder {
  folder: string;
  held: () => Promise<HeldFile[]>;
  discardIf: (isAsTold: () => Promise<boolean>) => Promise<void>;
}

type OnCommit = (run: string, work: Committed) => Promise<void>;

// In English: it is a commit message.
const LEFT_BEHIND = 'Keep the work of a step that was interrupted\n';
// In English: it is a commit message.
const BY_HAND = 'Keep the edits that were made by hand\n';
const NEVER = new AbortController().signal;

/** A run's id holds its workflow's name, which may have characters that a branch's cannot. */
export function nameOf(run: string): string {
  const name = run.replace(/[^\w-]/g, '-');
  if (name === run) return name;
  return `${name}-${createHash('sha256').update(run).digest('hex').slice(0, 8)}`;
}

const startingAt = (commit: string): Start => ({ commit, at: Math.floor(Date.now() / 1000) });

/** The git work trees of one brain's runs. Each has one user at a time. */
export class WorkTrees {
  readonly prepared: PreparedTrees;
  private readonly turns = new Map<string, Promise<unknown>>();
  /** Those that could not be removed. They are tried again at the next start. */
  private readonly stuck = new Set<string>();

  constructor(
    readonly root: string,
    private readonly report: (message: string) => void,
  ) {
    this.prepared = new PreparedTrees(path.join(path.dirname(root), 'prepared'));
  }

  use<T>(place: Place, work: (tree: WorkTree) => Promise<T>, abort = NEVER): Promise<T> {
    const name = nameOf(place.run);
    return this.inTurn(name, async () => work(await this.open(name, place, abort)));
  }

  /** Puts on the run's branch what a person has changed in its folder between two attempts. */
  commitEdits(run: string, onCommit: OnCommit): Promise<void> {
    const name = nameOf(run);
    return this.inTurn(name, async () => {
      const note = this.noteOf(name);
      const checkout = await this.found(name, note);
      if (note && checkout && !note.kept) await this.commitLeft(checkout, note, onCommit);
    });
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
    return entriesIn(this.root)
      .flatMap(({ name }) => /^(.+)\.json$/.exec(name)?.[1] ?? [])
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
    return readNote(this.notePath(name));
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
    return { repository, folder: await realpath(folder), gitDir, branch, provided: note.provided };
  }

  private async open(name: string, place: Place, abort: AbortSignal): Promise<WorkTree> {
    const { run, repository, base, target } = place;
    requireRepository(repository);
    const note = this.noteOf(name);
    const found = note?.repository === repository ? await this.found(name, note) : undefined;
    if (!found) await this.close(name);
    if (!found && this.noteOf(name)) {
      const folder = path.join(this.root, name);
      throw new Refusal('conflict', say('folders.of-another-repository', { folder }));
    }

    const git = gitIn(repository);
    const branch = found?.branch ?? (await branchFor(repository, name));
    const tip = await git.tipOf(branch);
    const onTarget = await git.tipOf(target);
    let first = tip ?? onTarget ?? (await git.run('rev-parse', 'HEAD'));
    const from = target ?? (await git.ask('symbolic-ref', 'HEAD'))?.slice('refs/heads/'.length);
    const isNew = !tip && (!found || !!note?.kept);
    // A set-up that fails must leave no branch behind.
    const prepared = found ? undefined : await this.prepare(name, place, first, abort);
    if (isNew) await git.run('branch', '--no-track', branch, first);
    const checkout = found ?? (await this.add(name, repository, branch, prepared));
    if (found && note?.kept) await returnToBranch(found);
    const ready = { repository, gitDir: checkout.gitDir, run, branch, provided: checkout.provided };
    if (place.isSentBack && base && onTarget && !isNew && !note?.start) {
      this.note(name, ready);
      const left = await this.commitLeft(checkout, ready);
      first = await takeInConflicts(checkout, base, left, onTarget);
    }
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
    const known = base && !isNew && (await git.ask('merge-base', base, first));
    const fork = await forkPoint(gitIn(checkout), known || first, first, onTarget);
    return { ...checkout, base: fork, isNew, from, commit };
  }

  /** The folder, set up at a commit. Undefined for a project that needs nothing but its files. */
  private async prepare(name: string, place: Place, commit: string, abort: AbortSignal) {
    const { repository, rules = NO_RULES } = place;
    await mkdir(this.root, { recursive: true, mode: 0o700 });
    this.note(name, { repository });
    const folder = await this.erase(name, repository);
    if (!rules.setup && !copiesFiles(repository, rules.copy)) return undefined;
    return this.prepared.handOver({ repository, rules, commit, abort }, folder);
  }

  private async add(name: string, repository: string, branch: string, prepared?: Checkout) {
    const folder = path.join(await realpath(this.root), name);
    if (!prepared) return addWorkTree({ repository, folder, branch });
    const checkout = { ...prepared, branch };
    await returnToBranch(checkout);
    // The commits at which it was prepared are not the worker's.
    await gitIn(checkout).run('reflog', 'expire', '--expire=all', 'HEAD');
    return checkout;
  }

  /** Commits what no attempt has, and gives the branch's tip. */
  private async commitLeft(checkout: Checkout, note: Omit<Note, 'version'>, onCommit?: OnCommit) {
    const { run, start } = note;
    const git = gitIn(checkout);
    const tip = (await git.tipOf(checkout.branch)) ?? (await git.run('rev-parse', 'HEAD'));
    const message = start ? LEFT_BEHIND : BY_HAND;
    const work = await commitWork(checkout, start ?? startingAt(tip), message);
    if (run && (start || work.commit !== tip)) await onCommit?.(run, work);
    return work.commit;
  }

  private async close(name: string, onCommit?: OnCommit): Promise<void> {
    const note = this.noteOf(name);
    if (!note) return;
    const checkout = await this.found(name, note);
    if (!checkout) return this.forget(name, note.repository);
    if (note.kept) return;

    const commit = await this.commitLeft(checkout, note, onCommit);
    if ((await findUncommitted(checkout)).length === 0) return this.forget(name, note.repository);
    // The owner can neither check out nor delete a branch that a work tree is on.
    await gitIn(checkout).run('update-ref', '--no-deref', 'HEAD', commit);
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

  private async erase(name: string, repository: string): Promise<string> {
    const folder = path.join(await realpath(this.root), name);
    await eraseWorkTree(repository, folder);
    return folder;
  }
}
