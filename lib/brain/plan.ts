import type { Encoding } from '@/lib/base/text/encoding';
import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import { conflict } from '@/lib/contract/refusals';
import type { RunStatus } from '@/lib/contract/views/workflows';
import type { Effect } from '@/lib/contract/write';
import type { BrainFile } from './brain';
import type { ChangeRecord } from './change';
import type { CopyValue } from './copy';
import type { HostChange } from './host';
import type { Row } from './row';
import type { RunDetail } from './run-details';
import type { WorkChange } from './run-work';

export interface FileEdit {
  path: string;
  /** Null deletes the file. */
  text: string | null;
  /** Default: the file's own. */
  encoding?: Encoding;
  /** The text is another file's or an earlier version's, so nothing in it is the caller's doing. */
  copied?: boolean;
  /** The earlier version that an undo brings back in part. Its mistakes may come back with it. */
  restores?: string;
  /**
   * The action writes this path by its own right, where the caller could not. Only a planner sets
   * it, and never on a path that the caller chose freely.
   */
  privileged?: boolean;
  /** It makes a new agent's file, or is the undo that deletes one. No edit changes a protocol. */
  wholeAgent?: boolean;
}

/** The edit of a record that an action keeps, such as a proposal. Its texts were checked where they came from. */
export const recordEdit = (path: string, text: string | null): FileEdit => ({
  path,
  text,
  privileged: true,
  copied: true,
});

/** Lines for an append-only JSON log in a ledger. */
export interface LogAppend {
  path: string;
  records: readonly object[];
}

/** A change to one claim in the brain's database. */
export interface ClaimWrite {
  id: string;
  /** It adds the row. Otherwise it sets `fields` in the row that is there. */
  opens: boolean;
  fields: Row;
  /** It also deletes the locks that the claim holds. Then `fields` may be empty. */
  releases?: true;
  /**
   * Other programs write without Cosmos's lock, so this runs inside the transaction, on the claims
   * that have not ended and any of this id. It throws a `Refusal` if the plan no longer holds.
   */
  check(claims: readonly Row[]): void;
}

/** A run of ours or a record of another program's, as lists and statistics need it. It holds no free text. */
export interface ListedRun {
  id: string;
  workflow: string;
  startedAt: number;
  endedAt: number | undefined;
  /** Undefined until it has finished. */
  outcome: RunStatus | undefined;
  /** It succeeded, but some of its items failed. */
  partial: boolean;
  /** Another program recorded it. */
  foreign?: true;
}

/** All that a write does, as data. The engine applies it whole or not at all. */
export interface Plan {
  summary: Text;
  edits?: FileEdit[];
  appends?: LogAppend[];
  /** Written before the files, which stay as they are if the database refuses. */
  claim?: ClaimWrite;
  /** The holder whose locks it removes, so that they do not refuse it. */
  unlocks?: string;
  /** What this copy must remember of the write, outside the brain. */
  keeps?: CopyValue[];
  /** What its lines in a run's log leave out. They go to the store. */
  details?: RunDetail[];
  /** What it changes of the work that runs keep outside the brain. It is stored before any file changes. */
  work?: WorkChange;
  /** All that an action for the `host` does. It takes no lock, and leaves nothing in the brain. */
  host?: HostChange;
  /** Added to the answer. */
  result?: Record<string, unknown>;
  /** Beyond those that `effectsOf` finds by itself. */
  effects?: Effect[];
  /** Effects worded from what the viewer may read. They show even if a name resembles a hidden one. */
  gatedEffects?: Effect[];
  undoes?: string;
  tier?: ChangeRecord['tier'];
  /** The plan records an attempt; once it is applied, the caller gets this. */
  refusal?: Refusal;
}

export const inform = (text: Text): Effect => ({ tone: 'info', text });
export const warn = (text: Text): Effect => ({ tone: 'warn', text });

export const ABSENT = 'absent';

export function checkRevision(
  path: string,
  file: BrainFile | undefined,
  revision: string | undefined,
): void {
  if (revision === undefined || revision === (file?.revision ?? ABSENT)) return;
  const cause = revision === ABSENT ? 'exists' : file ? 'changed' : 'deleted';
  throw conflict('brain.revision-conflict', { path, cause });
}

/** Plans that touch different runs or files, as one. */
export function together(summary: Text, plans: Plan[]): Plan {
  return {
    summary,
    edits: plans.flatMap(({ edits = [] }) => edits),
    appends: plans.flatMap(({ appends = [] }) => appends),
    keeps: plans.flatMap(({ keeps = [] }) => keeps),
    details: plans.flatMap(({ details = [] }) => details),
  };
}

export function isEmptyPlan({ edits, appends, claim }: Plan): boolean {
  return !edits?.length && !appends?.length && !claim;
}

export const NO_CHANGE: Plan = { summary: say('brain.no-change') };

/**
 * A planner words what it was asked to do, without looking whether that is so already. A plan that
 * never meant to write, such as "No task is ready", keeps its words.
 */
export function summaryOf({ summary, edits, appends }: Plan, changes: boolean): Text {
  return changes || !(edits ?? appends) ? summary : NO_CHANGE.summary;
}
