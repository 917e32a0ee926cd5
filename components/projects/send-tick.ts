import { announceWrite } from '@/components/write/send-write';
import { write } from '@/lib/client/write';
import type { ActionOf } from '@/lib/contract/write';

let queue: Promise<unknown> = Promise.resolve();

/** The revisions of the file ticked last that differ only by ticks made here. */
let ticked: { path: string; revisions: string[] } | undefined;

async function send(action: ActionOf<'todo.set'>, keepsLines: boolean): Promise<void> {
  const { path, revision } = action;
  const known =
    ticked?.path === path && ticked.revisions.includes(revision) ? ticked.revisions : [revision];
  const latest = known.at(-1) ?? revision;
  let result = await write({ action });
  if (!result.ok && result.code === 'conflict' && latest !== revision)
    result = await write({ action: { ...action, revision: latest } });
  if (result.ok && result.revision)
    ticked = keepsLines ? { path, revisions: [...known, result.revision] } : undefined;
  void announceWrite(result);
}

/**
 * A box that is ticked before the last tick is on screen has an old revision. Ticks go in turn, and
 * one that conflicts only with earlier ticks is sent again. `keepsLines` says that this one moves
 * no line of its file.
 */
export function sendTick(action: ActionOf<'todo.set'>, keepsLines: boolean): Promise<unknown> {
  return (queue = queue.then(() => send(action, keepsLines)));
}
