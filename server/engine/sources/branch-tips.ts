import { signal, type Signal } from '@preact/signals-core';
import { LRUCache } from 'lru-cache';
import type { WorkTerms } from '@/lib/base/diff-warnings';
import type { BranchPlace } from '@/lib/brain/run-work';
import type { Obstacle } from '@/lib/contract/proof';
import type { BranchTip, ChangedFile, Changes, DiffWarning } from '@/lib/contract/work';
import { mergeWork, type Landing } from '@/server/git/landing';
import { readBranch, targetRefs } from '@/server/git/read-branch';
import { readChanges, readPatch, readWarnings, type CommitRange } from '@/server/git/read-changes';
import { refStamp } from '@/server/git/ref-stamp';
import { slowAnswers } from '../pending';

const POLL_MS = 1000;
/** More than one page of runs can show. */
const MOST_FOLLOWED = 2000;
const MOST_DIFFS = 20;
const MOST_PATCHES = 200;
const FOLLOWED_MS = 600_000;

/** A remote that is added changes `config`. */
const stampOf = ({ repository, branch, target }: BranchPlace) =>
  refStamp(repository, [`refs/heads/${branch}`, ...targetRefs(target), 'config']);

/** The branches that views have asked for lately. Git is asked again only when one may have moved. */
export class BranchTips {
  private readonly followed = new LRUCache<string, { place: BranchPlace; stamp: Signal<string> }>({
    max: MOST_FOLLOWED,
    ttl: FOLLOWED_MS,
    // A view that still shows a dropped branch is computed again, and so follows it anew.
    dispose: ({ stamp }) => queueMicrotask(() => (stamp.value = '')),
  });
  private readonly tips = slowAnswers<BranchTip | undefined>(MOST_FOLLOWED);
  private readonly diffs = slowAnswers<Changes | undefined>(MOST_DIFFS);
  private readonly patches = slowAnswers<string | undefined>(MOST_PATCHES);
  private readonly warnings = slowAnswers<DiffWarning[]>(MOST_PATCHES);
  /** The owner's files can change at any time, so an answer serves one write alone. */
  private readonly obstacles = slowAnswers<Obstacle | undefined>(MOST_DIFFS);
  private timer: NodeJS.Timeout | undefined;

  tip(place: BranchPlace): BranchTip | undefined {
    const { repository, branch, base, target } = place;
    const [key, stamp] = [JSON.stringify([repository, branch, base, target]), stampOf(place)];
    const followed = this.followed.get(key) ?? { place, stamp: signal(stamp) };
    this.followed.set(key, followed);
    void followed.stamp.value;
    this.timer ??= setInterval(() => this.poll(), POLL_MS).unref();
    return this.tips([key, stamp], () => readBranch(repository, branch, base, target));
  }

  changes(place: BranchPlace): Changes | undefined {
    const tip = this.tip(place);
    return tip && this.changesAt({ ...place, base: tip.base }, tip.commit);
  }

  changesAt({ repository, branch, base }: BranchPlace, commit: string): Changes | undefined {
    const range = { branch, base, commit };
    return this.diffs([repository, range], () => readChanges(repository, range));
  }

  patchOf(repository: string, { base, commit }: CommitRange, file: ChangedFile) {
    const read = () => readPatch(repository, { base, commit }, file);
    return this.patches([repository, base, commit, file.path], read);
  }

  warningsOf(repository: string, { base, commit }: CommitRange, terms: WorkTerms) {
    const read = () => readWarnings(repository, { base, commit }, terms);
    return this.warnings([repository, base, commit, terms], read);
  }

  obstacleTo(landing: Landing, force: boolean): Obstacle | undefined {
    const read = async () => {
      const merged = await mergeWork(landing, force);
      return 'obstacle' in merged ? merged.obstacle : undefined;
    };
    return this.obstacles([landing, force], read, { once: true });
  }

  poll(): void {
    this.followed.purgeStale();
    for (const { place, stamp } of [...this.followed.values()]) stamp.value = stampOf(place);
  }

  close(): void {
    clearInterval(this.timer);
  }
}
