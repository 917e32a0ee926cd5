import { signal, type Signal } from '@preact/signals-core';
import type { BranchPlace } from '@/lib/brain/run-work';
import type { BranchTip, Changes } from '@/lib/contract/work';
import { MAIN_BRANCHES, readBranch } from '@/server/git/read-branch';
import { readChanges } from '@/server/git/read-changes';
import { refStamp } from '@/server/git/ref-stamp';

const POLL_MS = 1000;
const MOST_FOLLOWED = 50;

interface Followed {
  place: BranchPlace;
  /** Of the branch's files, when they were last polled. */
  stamp: Signal<string>;
  read?: { stamp: string; tip: BranchTip | undefined };
  changes?: Changes;
}

const stampOf = ({ repository, branch }: BranchPlace) =>
  refStamp(repository, [`refs/heads/${branch}`, ...MAIN_BRANCHES]);

/** The branches that views have asked for lately. Git is asked again only when one may have moved. */
export class BranchTips {
  private readonly followed = new Map<string, Followed>();
  private timer: NodeJS.Timeout | undefined;

  tip(place: BranchPlace): BranchTip | undefined {
    const followed = this.follow(place);
    void followed.stamp.value;
    const stamp = stampOf(place);
    if (followed.read?.stamp !== stamp)
      followed.read = { stamp, tip: readBranch(place.repository, place.branch, place.base) };
    return followed.read.tip;
  }

  changes(place: BranchPlace): Changes | undefined {
    const tip = this.tip(place);
    if (!tip) return undefined;
    const { commit, base } = tip;
    const followed = this.follow(place);
    if (followed.changes?.commit !== commit || followed.changes.base !== base)
      followed.changes = readChanges(place.repository, { branch: place.branch, base, commit });
    return followed.changes;
  }

  poll(): void {
    for (const [key, { place, stamp }] of [...this.followed]) {
      const isDropped = this.followed.size > MOST_FOLLOWED && this.followed.delete(key);
      // A view that still shows a dropped branch is computed again, and so follows it anew.
      stamp.value = isDropped ? '' : stampOf(place);
    }
  }

  close(): void {
    clearInterval(this.timer);
  }

  private follow(place: BranchPlace): Followed {
    const key = JSON.stringify([place.repository, place.branch, place.base]);
    const followed = this.followed.get(key) ?? { place, stamp: signal(stampOf(place)) };
    this.followed.delete(key);
    this.followed.set(key, followed);
    this.timer ??= setInterval(() => this.poll(), POLL_MS).unref();
    return followed;
  }
}
