import { existsSync, watch, type FSWatcher } from 'node:fs';
import { resolve } from 'node:path';
import { batch, signal } from '@preact/signals-core';
import { classOfName } from '@/lib/access/classes';
import { marksKernel } from '@/lib/access/policy';
import { decode } from '@/lib/base/text/encoding';
import { truncate } from '@/lib/base/text/lines';
import { originalOf } from '@/lib/brain/copies';
import type { OutsideChange } from '@/lib/brain/outside';
import { baseName, folderOf, MARKDOWN_FILE } from '@/lib/brain/paths';
import type { Diagnostic } from '@/lib/contract/common';
import { limits } from '@/lib/contract/limits';
import { say, type Text } from '@/lib/contract/message';
import { GitMissing, NO_GIT } from '@/server/git/git';
import {
  listCommits,
  readBlobs,
  readBlobsNow,
  readCommits,
  type LoggedCommit,
} from '@/server/git/read-log';
import { gitFolderOf, refStamp } from '@/server/git/ref-stamp';
import { attempt } from '@/server/system/faults';
import type { FileIndex } from '../files/file-index';
import type { Source } from './source';

const MOST_COMMITS = 5000;
const READ_TOGETHER = 250;
/** A commit with more notes is not read for kernel marks, and counts as marked. */
const MOST_NOTES = 200;
const DEBOUNCE_MS = 150;
/** A start or a write waits no longer for git. The reading goes on behind it. */
const LONGEST_WAIT_MS = 1000;
const RETRY_MS = 25_000;

type Place = { folder: string } & Pick<OutsideChange, 'repository' | 'project'>;

interface Repository extends Place {
  stamp?: string;
  commits: Map<string, OutsideChange>;
  failure?: { at: number; cause: Text };
  watcher?: FSWatcher;
}

function inChunks<T>(items: T[]): T[][] {
  return Array.from({ length: Math.ceil(items.length / READ_TOGETHER) }, (_, index) =>
    items.slice(index * READ_TOGETHER, (index + 1) * READ_TOGETHER),
  );
}

function noteBlobs(files: LoggedCommit['files']): string[] {
  return files
    .filter(({ path }) => MARKDOWN_FILE.test(originalOf(path)))
    .filter(({ path }) => ['notes', 'other'].includes(classOfName(path)))
    .flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
}

async function readChanges(place: Place, ids: string[]): Promise<OutsideChange[]> {
  const { folder, repository, project } = place;
  const commits = (await readCommits(folder, ids)).map((commit) => {
    const files = (project === undefined ? commit.files : []).map((file) => ({
      ...file,
      path: [repository, file.path].filter(Boolean).join('/'),
    }));
    return { ...commit, files, notes: noteBlobs(files) };
  });
  const unmarked = new Set<string>();
  const wanted = commits.flatMap(({ notes }) => (notes.length > MOST_NOTES ? [] : notes));
  for (const chunk of inChunks([...new Set(wanted)])) {
    for (const [id, bytes] of await readBlobs(folder, chunk))
      if (!marksKernel(decode(bytes)?.text ?? '')) unmarked.add(id);
  }
  return commits.map(({ id, at, author, subject, files, notes }) => ({
    ...{ id, at, files, repository, project },
    source: 'commit',
    author: truncate(author, 100),
    subject: truncate(subject, 1000),
    marked: notes.some((blob) => !unmarked.has(blob)),
    private:
      project !== undefined ||
      files.some(({ path }) => ['private', 'secret'].includes(classOfName(path))),
  }));
}

/** The commits of the brain, of the repositories inside it, and of the projects in the settings. */
export class CommitSource implements Source<readonly OutsideChange[]> {
  readonly data = signal<readonly OutsideChange[]>([]);
  readonly trouble = signal<Diagnostic | undefined>(undefined);
  private readonly repositories = new Map<string, Repository>();
  private reading: Promise<void> = Promise.resolve();
  private debounce: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly index: FileIndex,
    private readonly projects: () => Record<string, string>,
  ) {}

  refresh(): Promise<void> {
    this.reading = this.reading.then(() => this.readAll());
    return new Promise((done) => {
      const timer = setTimeout(done, LONGEST_WAIT_MS);
      void this.reading.then(() => (clearTimeout(timer), done()));
    });
  }

  notice(path: string): boolean {
    if (baseName(path) === '.git') this.refreshSoon();
    return false;
  }

  texts({ repository }: OutsideChange, ids: string[]): Map<string, string> {
    const texts = new Map<string, string>();
    if (repository === undefined || ids.length === 0) return texts;
    for (const [id, bytes] of readBlobsNow(resolve(this.index.root, repository), ids)) {
      const text = bytes.length > limits.fileBytes ? undefined : decode(bytes)?.text;
      if (text !== undefined) texts.set(id, text);
    }
    return texts;
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.debounce);
    for (const { watcher } of this.repositories.values()) watcher?.close();
  }

  private refreshSoon(): void {
    clearTimeout(this.debounce);
    this.debounce = setTimeout(() => void this.refresh(), DEBOUNCE_MS).unref();
  }

  private places(): Map<string, Place> {
    const { index } = this;
    const candidates = index
      .folderPaths()
      .flatMap((path) => (baseName(path) === '.git' ? folderOf(path) : folderOf(path) ? [] : path))
      .filter((path) => index.resolve(path) === path);
    const large = index.leftOut().flatMap(({ path, reason }) => (reason === 'bulk' ? path : []));
    const places: Place[] = [
      ...Object.entries(this.projects()).map(([project, folder]) => ({ folder, project })),
      ...[...candidates, ...large].map((repository) => ({
        folder: resolve(index.root, repository),
        repository,
      })),
    ];
    const found = places.filter(({ folder }) => existsSync(`${folder}/.git`));
    return new Map(found.map((place) => [resolve(place.folder), place]));
  }

  private async readAll(): Promise<void> {
    if (this.closed) return;
    const places = this.places();
    let changed = false;
    for (const [folder, known] of this.repositories) {
      if (places.has(folder) && places.get(folder)?.project === known.project) continue;
      known.watcher?.close();
      changed = this.repositories.delete(folder);
    }
    for (const [folder, place] of places) {
      const repository = this.repositories.get(folder) ?? { ...place, commits: new Map() };
      this.repositories.set(folder, repository);
      if (await this.read(repository)) changed = true;
    }
    if (changed && !this.closed) this.publish();
  }

  /** Reads the commits that are new to it. False if there was no need to ask git. */
  private async read(repository: Repository): Promise<boolean> {
    const { folder, failure, commits } = repository;
    const stamp = refStamp(folder);
    const isRetryDue = failure && Date.now() - failure.at > RETRY_MS;
    if (this.closed || (stamp === repository.stamp && !isRetryDue)) return false;
    repository.stamp = stamp;
    repository.watcher?.close();
    // Where there is no watch to be had, the rescan finds the commits.
    repository.watcher = attempt(() =>
      watch(gitFolderOf(folder), { persistent: false }, () => this.refreshSoon()),
    )?.on('error', () => {});
    try {
      const ids = await listCommits(folder, MOST_COMMITS);
      for (const chunk of inChunks(ids.filter((id) => !commits.has(id)))) {
        if (this.closed) return false;
        for (const change of await readChanges(repository, chunk)) commits.set(change.id, change);
      }
      const reachable = ids.flatMap((id) => commits.get(id) ?? []);
      repository.commits = new Map(reachable.map((change) => [change.id, change]));
      repository.failure = undefined;
    } catch (error) {
      const cause = error instanceof Error ? truncate(error.message, 300) : String(error);
      const isMissing = error instanceof GitMissing;
      repository.failure = {
        at: isMissing ? Infinity : Date.now(),
        cause: isMissing ? NO_GIT : cause,
      };
    }
    return true;
  }

  private publish(): void {
    const repositories = [...this.repositories.values()];
    const all = repositories.flatMap(({ commits }) => [...commits]);
    const failed = repositories.find(({ failure }) => failure);
    batch(() => {
      // A date that no calendar has could not be shown.
      this.data.value = [...new Map(all).values()].filter(({ at }) => at >= 0 && at < 1e14);
      this.trouble.value = failed && {
        code: 'git_unreadable',
        severity: 'warning',
        message: say('engine.commits-cannot-read', {
          folder: failed.folder,
          cause: failed.failure?.cause,
        }),
      };
    });
  }
}
