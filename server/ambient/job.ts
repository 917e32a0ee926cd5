import { textOfError } from '@/lib/contract/errors';
import { joined, say } from '@/lib/contract/message';
import type { Task } from '@/lib/contract/packet';
import { sentMessages } from '@/lib/contract/stored-messages';
import type { EngineClient } from '@/lib/mcp/engine-client';
import { deliver } from './deliver';
import { LiveOutput } from './live-output';
import { failed, type Answer, type Assignment, type Worker } from './worker';

type Setting = Pick<Assignment, 'timeoutSeconds' | 'access' | 'folder'>;

/** One claimed task, from the start of its work to the delivery of its answer. */
export class Job {
  readonly ended: Promise<void>;
  hasEnded = false;
  private readonly controller = new AbortController();

  constructor(
    private readonly engine: EngineClient,
    readonly task: Task,
    readonly builtIn: boolean,
    worker: Worker,
    terms: Setting,
  ) {
    this.ended = this.work(worker, terms).finally(() => (this.hasEnded = true));
  }

  abort() {
    this.controller.abort();
  }

  private async work(worker: Worker, terms: Setting) {
    const { engine, task, controller } = this;
    const live = new LiveOutput((output) =>
      engine.write({ action: { type: 'task.show', task: task.id, token: task.token, output } }),
    );
    const answer = await worker({
      engine,
      task: task.id,
      token: task.token,
      packet: task.packet,
      ...terms,
      abort: controller.signal,
      show: (progress) => live.show(progress),
    }).catch((error: unknown) => failed(textOfError(error)));

    await live.close();

    const refusal = await this.deliver(answer);
    if (!refusal) return;
    const cause = say('runner.worker-signal-refused', {
      signal: answer.signal,
      code: refusal.code,
    });
    // The message may quote the very text that was refused.
    const detailed = say('runner.cause-with-detail', { cause, detail: refusal.message });
    if (await this.deliver(failed(detailed))) await this.deliver(failed(joined([cause, '.'], '')));
  }

  /** Returns the refusal, if the fault is in the answer. */
  private async deliver({ texts = [], ...answer }: Answer) {
    const { signal: abort } = this.controller;
    if (abort.aborted) return undefined;
    const { id: task, token } = this.task;
    const messages = sentMessages(texts);
    const action = { type: 'task.signal', task, token, ...answer, messages } as const;
    const result = await deliver(this.engine, action, abort);
    return result.ok || result.code === 'stale_token' ? undefined : result;
  }
}
