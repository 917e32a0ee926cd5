import { addAbortListener } from 'node:events';
import pLimit from 'p-limit';
import type { Agenda } from '@/lib/contract/views/agenda';
import type { Permission } from '@/lib/contract/worker';
import type { Decision } from '@/server/agents/agent-program';
import type { Assignment } from '../worker';
import type { Clock } from './clock';
import { followAgenda } from './follow-agenda';
import { writeForTask } from './task-writes';

// All in English: the worker reads it.

const TOO_LONG =
  'This is too long to show to the person who must allow it. Do it in smaller parts.';
const MASKED =
  'This holds a credential that would hide part of it from the person who must allow it. Keep that in a file.';
const READS_ONLY = 'In this task you can only read.';
const NO_WAY_ROUND = 'Do not try to get the same effect another way.';

/** Puts the requests of one attempt to the owner, one at a time, with the attempt's clock stopped. */
export class PermissionDesk {
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly assignment: Assignment,
    private readonly clock: Clock,
    private readonly onDenied: (call: string) => void,
  ) {}

  async decide(permission: Permission, gone: AbortSignal): Promise<Decision> {
    const decision = await this.inTurn(() => this.ask(permission, gone));
    if (decision.behavior === 'deny') this.onDenied(`${permission.tool} ${permission.target}`);
    return decision;
  }

  /** Resolves when no request is open any more. */
  get idle(): Promise<unknown> {
    return this.inTurn(() => {});
  }

  private async ask(permission: Permission, gone: AbortSignal): Promise<Decision> {
    const { assignment, clock } = this;
    if (assignment.access === 'read') return { behavior: 'deny', message: READS_ONLY };
    if (permission.gap)
      return { behavior: 'deny', message: permission.gap === 'long' ? TOO_LONG : MASKED };
    gone.throwIfAborted();
    clock.stop();
    try {
      const { allowed, question } = await writeForTask(assignment, {
        type: 'task.ask',
        permission,
      });
      if (allowed === true) return { behavior: 'allow' };
      const answer = await this.answerTo(question, gone);
      if (!answer) {
        await writeForTask(assignment, { type: 'task.ask' });
        throw new Error('Nobody answered.');
      }
      assignment.show({ text: `${answer.text}\n`, isAside: true });
      if (answer.allowed) return { behavior: 'allow' };
      return { behavior: 'deny', message: `${answer.text}\n${NO_WAY_ROUND}` };
    } finally {
      clock.start();
    }
  }

  /** Undefined once the program no longer waits for it. */
  private answerTo(question: unknown, gone: AbortSignal) {
    let unfollow = () => {};
    return new Promise<Agenda['answers'][number] | undefined>((resolve) => {
      addAbortListener(gone, () => resolve(undefined));
      unfollow = followAgenda(this.assignment.engine, ({ answers }) => {
        const answer = answers.find(({ id }) => id === question);
        if (answer) resolve(answer);
      });
    }).finally(unfollow);
  }
}
