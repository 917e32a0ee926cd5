import { redactData } from '@/lib/base/secrets/mask';
import type { Action, WriteSuccess } from '@/lib/contract/write';
import type { Reply } from '@/server/agents/agent-program';
import { mustDeliver, passingRefusals } from '../deliver';
import type { Assignment } from '../worker';

type TaskAction = Extract<Action, { task: string; token: number }>;
type Unaddressed<Each> = Each extends unknown ? Omit<Each, 'task' | 'token'> : never;

/** Writes about the task in hand. It waits out a refusal that passes, and throws any other. */
export async function writeForTask(
  { engine, task, token, abort }: Assignment,
  action: Unaddressed<TaskAction>,
): Promise<WriteSuccess> {
  abort.throwIfAborted();
  return mustDeliver(engine, { ...action, task, token }, abort);
}

/** The engine refuses an answer that holds a credential, and a fix may well quote a sample one. */
export const masked = ({ signal, payload }: Reply): Reply => ({
  signal,
  payload: redactData(payload),
});

/** What the engine would find wrong with this answer. */
export async function refusalOf({ engine, task, token }: Assignment, reply: Reply) {
  const action = { type: 'task.signal', task, token, ...masked(reply) } as const;
  const result = await engine.write({ action, dryRun: true });
  return result.ok || [...passingRefusals, 'stale_token'].includes(result.code)
    ? undefined
    : result.message;
}
