import type { WorkTerms } from '@/lib/base/diff-warnings';
import type { Obstacle } from '@/lib/contract/proof';
import type {
  BranchTip,
  ChangedFile,
  Changes,
  CommittedWork,
  DiffWarning,
  FolderContents,
} from '@/lib/contract/work';

/** A run's branch in its project's repository, and the commit that it began from. */
export interface BranchPlace {
  repository: string;
  branch: string;
  base: string;
  /** The branch that it lands on. */
  target?: string;
}

export interface FolderRecord extends FolderContents {
  /** The host has asked for it to be deleted, and the runner has not yet done so. */
  discarding: boolean;
}

/** What runs have made outside the brain: branches, their diffs, and folders that are kept. */
export interface RunWork {
  /** As the repository has it now. Undefined when the branch is gone. */
  tip(place: BranchPlace): BranchTip | undefined;
  changesAtTip(place: BranchPlace): Changes | undefined;
  changesAt(place: BranchPlace, commit: string): Changes | undefined;
  /** The lines of a file that the diff left for later, while the repository has its commits. */
  patchOf(repository: string, changes: Changes, file: ChangedFile): string | undefined;
  warningsOf(repository: string, changes: Changes, terms: WorkTerms): DiffWarning[];
  /** What would keep this commit from landing now. */
  obstacleTo(
    landing: Required<BranchPlace> & { commit: string },
    force: boolean,
  ): Obstacle | undefined;
  /** The work tree of a run's branch, if there is one. */
  folderOf(branch: string): string | null;
  /** Oldest first. */
  commits(run: string): CommittedWork[];
  /** The diff stored after the attempt that had this token, or else after the last one. */
  storedChanges(run: string, token?: number): Changes | undefined;

  /** The text of a diff that an earlier release left in the brain, once it has been moved to the store. */
  movedDiff(path: string): string | undefined;
  folders(): FolderRecord[];
}

export const NO_RUN_WORK: RunWork = {
  tip: () => undefined,
  changesAtTip: () => undefined,
  changesAt: () => undefined,
  patchOf: () => undefined,
  warningsOf: () => [],
  obstacleTo: () => undefined,
  folderOf: () => null,
  commits: () => [],
  storedChanges: () => undefined,

  movedDiff: () => undefined,
  folders: () => [],
};

/** What a write changes of that. */
export type WorkChange =
  | { type: 'commit'; run: string; token?: number; place: BranchPlace; work: CommittedWork }
  | { type: 'move'; diffs: { path: string; text: string }[] }
  | { type: 'keep'; contents: FolderContents }
  | { type: 'forget' | 'discard' | 'open'; folder: string };
