import { z } from 'zod';
import { oncePer } from '@/lib/base/memoize';
import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import { conflict } from '@/lib/contract/refusals';
import type { Hold } from '@/lib/contract/views/workflows';
import type { Brain } from '../brain';
import { CONFLICT_MARKER, type CopyValue } from '../copy';
import { derive } from '../derive';
import type { Run } from './run';
import { logPath, unfinishedRunsOf } from './runs';

/** The last event that this copy wrote to a run, and the one at which the run became its own. */
const markSchema = z.object({ seq: z.number(), at: z.number(), ownedSince: z.number() });

const markKey = (id: string) => `run:${id}`;

export function markOf({ id, events, owner }: Run): CopyValue {
  const last = events.at(-1);
  return { key: markKey(id), value: { seq: last?.seq, at: last?.at, ownedSince: owner?.since } };
}

/** Whether this copy has written a run of this id, even if its log is no longer there. */
export function remembersRun(brain: Brain, id: string): boolean {
  return brain.copy.knows(markKey(id));
}

/** How many lines of a log are known to be in order, so that a long run is not read at each step. */
const inOrder = oncePer((_lines: object) => ({ count: 0, lastSeq: 0 }));

/** A conflict that was settled by keeping both sides has no markers, but its numbers go back. */
function holdsTwoVersions(lines: readonly unknown[]): boolean {
  const checked = inOrder(lines);
  for (; checked.count < lines.length; checked.count++) {
    const line = lines[checked.count];
    if (line === CONFLICT_MARKER) return true;
    const { seq } = Object(line) as { seq?: unknown };
    if (typeof seq !== 'number') continue;
    if (seq <= checked.lastSeq) return true;
    checked.lastSeq = seq;
  }
  return false;
}

/** Why this copy of the brain must not go on with a run, nor write to its log. */
export function holdOf(brain: Brain, { id, owner, events }: Run): Hold | undefined {
  const { copy } = brain;
  const path = logPath(id);
  if (holdsTwoVersions(brain.log(path))) return 'conflicted';
  const kept = copy.recall(markKey(id));
  const mark = markSchema.safeParse(kept).data;
  const changedHandsSince = mark && owner && owner.since > mark.ownedSince;
  if (
    mark &&
    !changedHandsSince &&
    !events.findLast(({ seq, at }) => seq === mark.seq && at === mark.at)
  ) {
    // Another engine on this folder may have written the log and the mark a moment ago.
    if (copy.isCurrent(path)) return 'rewound';
  }
  // Earlier releases named no copy, and kept no mark.
  if (!owner) return copy.wrote(path) ? undefined : 'elsewhere';
  // A first mark is put in place just after the log is written, and a crash can come between them.
  const isMarked = mark !== undefined || (kept === undefined && copy.knows(markKey(id)));
  return owner.copy === copy.id && isMarked ? undefined : 'elsewhere';
}

export function describeHold(hold: Hold, id: string): Text {
  const path = logPath(id);
  return {
    elsewhere: say('workflows.hold-elsewhere'),
    rewound: say('workflows.hold-rewound', { path }),
    conflicted: say('workflows.hold-conflicted', { path }),
  }[hold];
}

export function holdRefusal(hold: Hold, id: string): Refusal {
  return conflict('workflows.nothing-was-written', { reason: describeHold(hold, id) });
}

/** The unfinished runs that are held back, oldest first. */
export const heldRunsOf = derive(
  (brain) =>
    new Map(
      unfinishedRunsOf(brain).flatMap((run) => {
        const hold = holdOf(brain, run);
        return hold ? [[run, hold] as const] : [];
      }),
    ),
);

/** The unfinished runs that this copy goes on with, oldest first. */
export const ownRunsOf = derive((brain) =>
  unfinishedRunsOf(brain).filter((run) => !heldRunsOf(brain).has(run)),
);
