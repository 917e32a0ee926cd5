import { z } from 'zod';
import { timeSchema } from './common';

export const commitSchema = z.string().regex(/^[\da-f]{40,64}$/);

/** Such a name needs no quotes in a shell. It has a dash where a branch is named `cosmos`. */
export const branchSchema = z.string().regex(/^cosmos[/-][\w-]+$/);

export const MAX_CHANGED_FILES = 5000;
export const MAX_LISTED = 200;

const changedFileSchema = z.object({
  path: z.string(),
  kind: z.enum(['created', 'changed', 'deleted']),
  renamedFrom: z.string().optional(),
  /** Git's modes, where they differ or a new file is no plain one. 100755 is a program, 120000 a link. */
  mode: z.object({ before: z.string().nullable(), after: z.string() }).optional(),
  /** Unified hunks, from the first `@@` line on. */
  patch: z.string(),
  added: z.number(),
  removed: z.number(),
  /** Why the file is only named. `later`: `?path=` gives its lines. */
  omitted: z.enum(['binary', 'large', 'later', 'secret', 'submodule']).optional(),
});

/** What a run's branch holds that the commit it began from does not. */
export const changesSchema = z.object({
  branch: branchSchema,
  base: commitSchema,
  commit: commitSchema,
  files: z.array(changedFileSchema).max(MAX_CHANGED_FILES),
  /** With those that `files` has no room for. */
  fileCount: z.number(),
});

const leftOutSchema = z.object({
  path: z.string(),
  /** `submodule`: it points to a commit that only the work tree has. */
  reason: z.enum(['secret', 'link', 'repository', 'submodule']),
});

/** What became of one attempt's work. */
export const committedWorkSchema = z.object({
  commit: commitSchema,
  leftOut: z.array(leftOutSchema),
  /** They hold what the worker committed or stashed away from the run's branch. */
  otherBranches: z.array(z.string()),
});

const heldFileSchema = z.object({
  path: z.string(),
  /** `submodule`: commits that were made in one. */
  kind: z.enum(['file', 'secret', 'link', 'repository', 'submodule']),
});

export const folderContentsSchema = z.object({
  folder: z.string(),
  /** What exists nowhere else. */
  holds: z.array(heldFileSchema).max(MAX_LISTED),
  /** With those that `holds` has no room for. */
  count: z.number(),
  /** Of the whole folder. */
  bytes: z.number(),
  /** For `folder.discard`. It changes when what the folder holds does. */
  revision: z.string(),
});

const keptFolderSchema = folderContentsSchema.extend({
  run: z.string().nullable(),
  discarding: z.boolean(),
});

/** Empty for all but the person who serves the brain. */
export const keptFoldersViewSchema = z.object({
  folders: z.array(keptFolderSchema),
  bytes: z.number(),
  /** For the runner alone: the runs whose folders are in use. */
  unfinished: z.array(z.string()).optional(),
});

/** The name of the folder in which a run with no project works. */
export const scratchNameOf = (run: string) => run.replace(/[^\w-]/g, '_');

/** The part of a run's view that tells of its branch. */
export const runBranchSchema = z.object({
  /** In the project's repository. Null until a step has worked there, and in a fork link. */
  branch: z.string().nullable().default(null),
  /** The branch's tip. This and all that follows are for the person who serves the brain. */
  commit: z.string().nullable().default(null),
  branchState: z.enum(['open', 'empty', 'rejected', 'merged', 'gone']).nullable().default(null),
  /** Only for a branch that is `open`. Cosmos never runs it. */
  mergeCommand: z.string().nullable().default(null),
  leftOut: committedWorkSchema.shape.leftOut.default([]),
  otherBranches: committedWorkSchema.shape.otherBranches.default([]),
  keptFolders: z.array(keptFolderSchema).default([]),
});

export const SHOWN_CHARACTERS = 16_000;
export const SHOWN_TOOLS = 30;
export const SHOWN_PARTS = 200;

/** A message, or the call of a tool, whose `text` is then its target. */
const partSchema = z.object({
  at: timeSchema,
  tool: z.string().max(200).nullable(),
  text: z.string().max(SHOWN_CHARACTERS),
});

/** The end of what a worker has said and done in one attempt. */
export const outputSchema = z.object({
  text: z.string().max(SHOWN_CHARACTERS),
  tools: z
    .array(z.object({ name: z.string().max(200), target: z.string().max(500) }))
    .max(SHOWN_TOOLS),
  /** With the earlier ones, which `tools` has dropped. */
  toolCount: z.number(),
  /** The last messages and tools together, in their order. */
  parts: z.array(partSchema).max(SHOWN_PARTS).default([]),
  costUsd: z.number().min(0).nullable(),
  session: z.string().max(200).nullable(),
});

export const NO_OUTPUT: Output = {
  text: '',
  tools: [],
  toolCount: 0,
  parts: [],
  costUsd: null,
  session: null,
};

/** `?run=` filters. Empty for all but the person who serves the brain. */
export const workViewSchema = z.object({
  steps: z.array(
    outputSchema.extend({
      run: z.string(),
      workflow: z.string(),
      step: z.number(),
      title: z.string(),
      agent: z.string(),
      /** Of this attempt. */
      startedAt: timeSchema,
    }),
  ),
  /** With `?run=`: its last attempts that have ended, oldest first. */
  ended: z.array(z.object({ step: z.number(), parts: z.array(partSchema) })).optional(),
});

/** What in a diff could make a passing check worth less, or was not the step's to change. */
const diffWarningSchema = z.object({
  kind: z.enum(['tests_deleted', 'tests_skipped', 'check_changed', 'out_of_scope']),
  /** The first 50. */
  files: z.array(z.string()),
  count: z.number(),
});

/** Of the branch's tip, or as of the last result of `?step=`. `?path=` gives one file with its lines. */
export const changesViewSchema = z.object({
  changes: changesSchema.nullable(),
  /** Over the whole diff. Empty with `?path=`. */
  warnings: z.array(diffWarningSchema).default([]),
});

export interface BranchTip {
  commit: string;
  /** What its diff is against. */
  base: string;
  state: 'open' | 'empty' | 'merged';
  /** The branch that it was merged into, and that branch's tip. */
  into?: { branch: string; commit: string };
  /** For an open branch: its repository has somewhere to push it to. */
  hasRemote?: boolean;
}

export type RunBranch = z.infer<typeof runBranchSchema>;

export const NO_BRANCH = runBranchSchema.parse({});

export type Changes = z.infer<typeof changesSchema>;
export type ChangedFile = z.infer<typeof changedFileSchema>;
export type CommittedWork = z.infer<typeof committedWorkSchema>;
export type LeftOutFile = z.infer<typeof leftOutSchema>;
export type HeldFile = z.infer<typeof heldFileSchema>;
export type FolderContents = z.infer<typeof folderContentsSchema>;
export type KeptFolder = z.infer<typeof keptFolderSchema>;
export type Output = z.infer<typeof outputSchema>;
export type WorkView = z.infer<typeof workViewSchema>;
export type DiffWarning = z.infer<typeof diffWarningSchema>;
export type ChangesView = z.infer<typeof changesViewSchema>;
