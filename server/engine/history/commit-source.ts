import { existsSync, watch, type FSWatcher } from 'node:fs';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { signal } from '@preact/signals-core';
import { classOfName } from '@/lib/access/classes';
import { marksKernel } from '@/lib/access/policy';
import { groupBy } from '@/lib/base/lists';
import { decode } from '@/lib/base/text/encoding';
import { truncate } from '@/lib/base/text/lines';
import { DAY } from '@/lib/base/time';
import { originalOf } from '@/lib/brain/copies';
import type { OutsideChange, Span } from '@/lib/brain/outside';
import { baseName, contains, folderOf, MARKDOWN_FILE } from '@/lib/brain/paths';
import type { Diagnostic } from '@/lib/contract/common';
import { limits } from '@/lib/contract/limits';
import { say, type Text } from '@/lib/contract/message';
import { GitMissing, NO_GIT } from '@/server/git/git';
import { listCommits, readBlobs, readCommits, type LoggedCommit } from '@/server/git/read-log';
import { gitFolderOf, refStamp } from '@/server/git/ref-stamp';
import { attempt } from '@/server/system/faults';
import { revisionOf } from '../files/disk-file';
import { CommitRows, MOST_COMMITS } from './commit-rows';
import { Pending, slowAnswers } from '../pending';
import type { Source, SourceContext } from '../sources/source';

const READ_TOGETHER = 250;
/** A commit with more notes is not read for kernel marks, and counts as marked. */
const MOST_NOTES = 200;
const DEBOUNCE_MS = 150;
/** So that going back a day does not ask git again. */
const READ_AHEAD = 30 * DAY;
const MOST_TEXTS = 10;
/** A write waits no longer for git. The reading goes on behind it. */
const LONGEST_WAIT_MS = 1000;
const RETRY_MS = 25_000;

type Place = { folder: string } & Pick<OutsideChange, 'repository' | 'project'>;

interface Repository extends Place {
  key: string;
  /** How far back this process has been asked for its commits. */
  since: number;
  /** The reading that views are waiting for. */
  awaited?: Promise<void>;
  stamp?: string;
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
  const commits = (await readCommits(folder, ids, project === undefined)).map((commit) => {
    const files = commit.files.map((file) => ({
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

const keysOf = (repositories: Repository[]) => repositories.map(({ key }) => key);

/**
 * The commits of the brain, of the repositories inside it, and of the projects in the settings. Git
 * is asked only for those that a view wants and that no process has read.
 */
export class CommitSource implements Source {
  readonly data = signal<Repository[]>([]);
  readonly trouble = signal<Diagnostic | undefined>(undefined);
  private readonly rows: CommitRows;
  private readonly blobs = slowAnswers<Map<string, Buffer>>(MOST_TEXTS);
  private reading: Promise<void> = Promise.resolve();
  /** The earliest time that all repositories were asked for. */
  private since = Infinity;
  private debounce: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(private readonly context: SourceContext) {
    this.rows = new CommitRows(context.store.index);
    context.store.index.onEmptied(() => void this.refresh());
  }

  refresh(): Promise<void> {
    if (this.closed) return Promise.resolve();
    const known = this.data.peek();
    const found = this.places().map((place) => {
      const key = revisionOf(Buffer.from(JSON.stringify(place)));
      return known.find((each) => each.key === key) ?? { ...place, key, since: this.since };
    });
    for (const repository of known) if (!found.includes(repository)) repository.watcher?.close();
    if (String(keysOf(found)) !== String(keysOf(known))) this.data.value = found;
    const reading = this.readSoon(found.filter(({ since }) => since < Infinity));
    return new Promise((done) => {
      const timer = setTimeout(done, LONGEST_WAIT_MS);
      void reading.then(() => (clearTimeout(timer), done()));
    });
  }

  notice(path: string): boolean {
    if (baseName(path) === '.git') this.refreshSoon();
    return false;
  }

  within(span: Span): OutsideChange[] {
    const all = this.require(this.data.value, span.from);
    this.since = Math.min(this.since, span.from);
    // Apart, so that what a fork gets does not depend on the projects, which it never sees.
    const groups = groupBy(all, ({ project }) => project === undefined);
    const commits = [...groups.values()].flatMap((group) => this.rows.within(keysOf(group), span));
    return [...new Map(commits.map((each) => [each.id, each])).values()].sort(
      (a, b) => b.at - a.at,
    );
  }

  find(id: string): OutsideChange | undefined {
    if (!/^[0-9a-f]{40,64}$/.test(id)) return undefined;
    const all = this.data.value;
    return this.rows.find(keysOf(all), id) ?? this.rows.find(keysOf(this.require(all, 0)), id);
  }

  creating(path: string): OutsideChange[] {
    const holding = this.data.value.filter(
      ({ repository }) => repository === '' || (repository && contains(repository, path)),
    );
    return holding.length > 0 ? this.rows.creating(keysOf(this.require(holding, 0)), path) : [];
  }

  texts({ repository }: OutsideChange, ids: string[]): Map<string, string> {
    const texts = new Map<string, string>();
    if (repository === undefined || ids.length === 0) return texts;
    const folder = resolve(this.context.root, repository);
    for (const [id, bytes] of this.blobs([folder, ids], () => readBlobs(folder, ids))) {
      const text = bytes.length > limits.fileBytes ? undefined : decode(bytes)?.text;
      if (text !== undefined) texts.set(id, text);
    }
    return texts;
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.debounce);
    for (const { watcher } of this.data.peek()) watcher?.close();
  }

  /** Pending until these have been read back to `since`. From then on they are followed. */
  private require(repositories: Repository[], since: number): Repository[] {
    for (const repository of repositories) {
      if (repository.since <= Math.max(0, since)) continue;
      repository.since = Math.max(0, since - READ_AHEAD);
      repository.failure = undefined;
      const awaited: Promise<void> = (repository.awaited = this.readSoon([repository]).then(() => {
        if (repository.awaited === awaited) repository.awaited = undefined;
      }));
    }
    const awaited = repositories.flatMap((repository) => repository.awaited ?? []);
    if (awaited.length > 0) throw new Pending(Promise.all(awaited));
    return repositories;
  }

  private refreshSoon(): void {
    clearTimeout(this.debounce);
    this.debounce = setTimeout(() => void this.refresh(), DEBOUNCE_MS).unref();
  }

  private places(): Place[] {
    const { index, brain } = this.context;
    const candidates = index
      .folderPaths()
      .flatMap((path) => (baseName(path) === '.git' ? folderOf(path) : folderOf(path) ? [] : path))
      .filter((path) => index.resolve(path) === path);
    const large = index.leftOut().flatMap(({ path, reason }) => (reason === 'bulk' ? path : []));
    const places: Place[] = [
      ...Object.entries(brain.host().settings.projects).map(([project, folder]) => ({
        folder,
        project,
      })),
      ...[...candidates, ...large].map((repository) => ({
        folder: resolve(index.root, repository),
        repository,
      })),
    ];
    const found = places.filter(({ folder }) => existsSync(`${folder}/.git`));
    return [...new Map(found.map((place) => [resolve(place.folder), place])).values()];
  }

  private readSoon(repositories: Repository[]): Promise<void> {
    return (this.reading = this.reading.then(async () => {
      for (const repository of repositories) await this.read(repository);
      const failed = this.data.peek().find(({ failure }) => failure);
      const trouble: Diagnostic | undefined = failed && {
        code: 'git_unreadable',
        severity: 'warning',
        message: say('engine.commits-unreadable', {
          folder: failed.folder,
          cause: failed.failure?.cause,
        }),
      };
      if (!isDeepStrictEqual(trouble, this.trouble.peek())) this.trouble.value = trouble;
    }));
  }

  private async read(repository: Repository): Promise<void> {
    const { folder, key, failure } = repository;
    const stamp = refStamp(folder);
    const hasMoved = stamp !== repository.stamp;
    if (this.closed || (!hasMoved && failure && Date.now() - failure.at < RETRY_MS)) return;
    repository.stamp = stamp;
    if (hasMoved) {
      repository.watcher?.close();
      // Where there is no watch to be had, the rescan finds the commits.
      repository.watcher = attempt(() =>
        watch(gitFolderOf(folder), { persistent: false }, () => this.refreshSoon()),
      )?.on('error', () => {});
    }
    try {
      const stored = this.rows.readingOf(key);
      const since = Math.min(repository.since, stored?.since ?? Infinity);
      if (stored?.stamp !== stamp || stored.since > since) {
        const ids = await listCommits(folder, MOST_COMMITS, since);
        for (const chunk of inChunks(this.closed ? [] : this.rows.missing(key, ids))) {
          const changes = await readChanges(repository, chunk);
          if (this.closed) return;
          this.rows.add(key, changes);
        }
        if (!this.closed) this.rows.finish(key, ids, { stamp, since });
      }
      repository.failure = undefined;
    } catch (error) {
      const cause = error instanceof Error ? truncate(error.message, 300) : String(error);
      const isMissing = error instanceof GitMissing;
      repository.failure = {
        at: isMissing ? Infinity : Date.now(),
        cause: isMissing ? NO_GIT : cause,
      };
    }
  }
}
