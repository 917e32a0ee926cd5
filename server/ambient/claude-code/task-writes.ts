import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '@/lib/contract/errors';
import type { ActionOf, WriteSuccess } from '@/lib/contract/write';
import { passingRefusals, RESEND_MS } from '../job';
import type { Assignment } from '../worker';
import type { Stream } from './stream';

type TaskAction = ActionOf<'task.begin' | 'task.spend' | 'task.ask' | 'task.release'>;
type Unaddressed<Action> = Action extends unknown ? Omit<Action, 'task' | 'token'> : never;

/** Writes about the task in hand. It waits out a refusal that passes, and throws any other. */
export async function writeForTask(
  { engine, task, token, abort }: Assignment,
  action: Unaddressed<TaskAction>,
): Promise<WriteSuccess> {
  for (;;) {
    abort.throwIfAborted();
    const result = await engine.write({ action: { ...action, task, token } });
    if (result.ok) return result;
    if (!passingRefusals.includes(result.code)) throw new Refusal(result.code, result.message);
    await sleep(RESEND_MS, undefined, { signal: abort });
  }
}

/** Puts an attempt's cost and denials in the run's log, and tells whether the run's budget is spent. */
export async function reportAttempt(assignment: Assignment, { costUsd, denied }: Stream) {
  if (costUsd === undefined && denied.length === 0) return false;
  const report = { costUsd: costUsd ?? 0, denied: denied.length > 0 ? denied : undefined };
  return (await writeForTask(assignment, { type: 'task.spend', ...report })).budgetSpent === true;
}
