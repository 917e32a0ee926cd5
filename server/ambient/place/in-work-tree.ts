import { redact } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { textOfError } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import type { Packet } from '@/lib/contract/packet';
import { failed, type Worker } from '../worker';
import { recordCommit } from './record-commit';
import type { Place, WorkTrees } from './work-trees';

function commitMessage({ payload, session_id: run }: Packet, isDone: boolean): string {
  const { title, step, attempt } = payload.context.task;
  const subject = truncate(redact(title).replace(/[\s\0]+/g, ' '), 72);
  // In English: it is a commit message.
  return `${subject}${isDone ? '' : ' (unfinished)'}\n\nStep ${step}, attempt ${attempt}, of the run ${run}.\n`;
}

/** The same worker, in the run's work tree. Whatever its answer, what it changed is committed. */
export function inWorkTree(worker: Worker, trees: WorkTrees, place: Place, token: number): Worker {
  return (assignment) =>
    trees.use(place, async (tree) => {
      const { engine, task, packet, abort } = assignment;
      const { branch, base, folder } = tree;
      abort.throwIfAborted();
      if (base !== place.base || tree.isNew) {
        const noted = await engine.write({
          action: { type: 'task.branch', task, token, branch, base },
        });
        if (!noted.ok)
          return failed(say('runner.branch-record-failed', { message: noted.message }));
      }
      const answer = await worker({ ...assignment, workTree: folder }).catch((error: unknown) =>
        failed(textOfError(error)),
      );
      const isDone = answer.signal === 'RETURN';
      try {
        const work = await tree.commit(commitMessage(packet, isDone));
        await recordCommit(engine, { run: place.run, token }, work);
        if (!work.aside || answer.signal === 'ERROR') return answer;
        return failed(say('branch.worker-left-it', { aside: work.aside }));
      } catch (error) {
        if (answer.signal === 'ERROR') return answer;
        return failed(
          say('runner.commit-failed', {
            folder,
            cause: textOfError(error),
          }),
        );
      }
    });
}
