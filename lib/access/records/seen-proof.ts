import { truncate } from '@/lib/base/text/lines';
import { iso } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import type { RunEvent } from '@/lib/brain/runs/events';
import { holdOf } from '@/lib/brain/runs/hold';
import { branchPlaceOf } from '@/lib/brain/runs/place';
import {
  checkAt,
  finalReviewOf,
  isUnlanded,
  lastPushOf,
  runsToFinishOf,
  standingOfCheck,
  tipOfRun,
} from '@/lib/brain/runs/proof';
import { isFinished, type Run } from '@/lib/brain/runs/run';
import { payloadOf, runById } from '@/lib/brain/runs/runs';
import { say, type Text, type Translatable } from '@/lib/contract/message';
import { checkSchema, obstacleSchema } from '@/lib/contract/proof';
import { NO_PROOF, type RunProof } from '@/lib/contract/views/jobs';
import { shownData } from '../redaction';
import { seesSessions, type Reader, type Viewpoint } from '../viewer';
import { wholeOf } from '../whole';
import { runName, taskOf } from './run-name';
import { maySteer } from './run-rights';

const CHECKS_SHOWN = 10;
const LONGEST_SUBJECT = 72;

export function landingMessage(viewpoint: Viewpoint, run: Run): string {
  const { key } = run.definition.job?.todo ?? {};
  const task = run.definition.job ? (run.inputs?.task ?? '') : taskOf(viewpoint, run);
  const subject = truncate(task.replace(/\s*\n[^]*/, ''), LONGEST_SUBJECT);
  return [key ? `${subject} (${key})` : subject, ...(subject === task ? [] : [task])].join('\n\n');
}

/** Another copy of the brain has the verdict in the log, and not the output. */
function checkIn(brain: Brain, run: Run, event: RunEvent): RunProof['checks'] {
  if (!event.checked) return [];
  const { commit, passed, merged } = event.checked;
  const bare = { commit, passed, merged, command: '', output: '', timedOut: false, seconds: 0 };
  const check = checkSchema.safeParse(payloadOf(brain, run, event)).data ?? bare;
  return [{ ...check, at: iso(event.at) }];
}

/** It holds until the next try, or until the worker has the job again. */
function obstacleOf(brain: Brain, run: Run) {
  const last = run.events.findLast(
    ({ hasObstacle, chore, lease }) => hasObstacle ?? chore ?? lease,
  );
  const obstacle = last?.hasObstacle && obstacleSchema.safeParse(payloadOf(brain, run, last)).data;
  return obstacle ? { ...obstacle, text: last.text } : null;
}

export function seenProof(reader: Reader, run: Run): Translatable<RunProof> {
  const { viewer } = reader;
  if (!seesSessions(viewer) || !run.branch) return NO_PROOF;
  const brain = wholeOf(reader.brain);
  const tip = tipOfRun(brain, run);
  const commit = tip?.commit ?? run.landed?.work;
  const target = branchPlaceOf(brain, run)?.target;
  const checks = run.events.filter(({ checked }) => checked).slice(-CHECKS_SHOWN);
  const mayAct = maySteer(viewer, run) && !run.chore && !holdOf(brain, run);
  const isOpen = mayAct && !run.landed && !!tip && tip.state !== 'merged';
  const isDone = run.phase === 'succeeded';
  const canLand = isOpen && tip.state === 'open' && (isDone || !!finalReviewOf(run));
  const { work: _work, revertedBy, ...landed } = run.landed ?? { branch: '', commit: '' };
  return {
    checks: shownData(
      reader,
      checks.flatMap((event) => checkIn(brain, run, event)),
    ),
    witness: checkAt(run, commit)?.checked?.witness ?? 'none',
    landed: run.landed ? landed : null,
    landing: {
      checked: standingOfCheck(brain, run, commit),
      target: target ?? null,
      message: landingMessage(reader, run),
      folder: isFinished(run) ? null : brain.runWork.folderOf(run.branch.name),
      busy: run.chore?.kind ?? null,
      obstacle: obstacleOf(brain, run),
      pushed: lastPushOf(run) ?? null,
      reverted: revertedBy ?? null,
      canCheck: isOpen && (isDone || run.counts.review > 0),
      canLand,
      canPush: canLand && !!tip.hasRemote,
      canRevert: mayAct && isDone && !!run.landed && !revertedBy && !run.landed.elsewhere,
    },
  };
}

/** The work that was approved, and has neither landed nor been pushed. Newest first. */
export function unlandedRuns(reader: Reader) {
  if (!seesSessions(reader.viewer)) return [];
  const brain = wholeOf(reader.brain);
  return runsToFinishOf(brain).flatMap((run) => {
    const tip = isUnlanded(run) && !run.chore ? tipOfRun(brain, run) : undefined;
    if (tip?.state !== 'open' || lastPushOf(run)?.commit === tip.commit) return [];
    const { id, project, endedAt } = run;
    return [
      { id, project, endedAt, title: runName(reader, run), obstacle: obstacleOf(brain, run) },
    ];
  });
}

/** What Cosmos saw of a run's tip, in one line. */
export function verdictInBrief(reader: Reader, id: string): Text | undefined {
  const brain = wholeOf(reader.brain);
  const run = seesSessions(reader.viewer) ? runById(brain, id) : undefined;
  if (!run) return undefined;
  const commit = tipOfRun(brain, run)?.commit;
  const checked = standingOfCheck(brain, run, commit);
  return checked === 'passed' || checked === 'failed'
    ? checkAt(run, commit)?.text
    : say('job-page.verdict-missing', { checked });
}
