import type { Planner } from '@/lib/access/feature';
import { requireRun } from '@/lib/access/view';
import { seesSessions } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { rulesOf } from '@/lib/brain/host';
import { ownRunsOf } from '@/lib/brain/runs/hold';
import { opinionsOn, reviewerFault, workInReview } from '@/lib/brain/runs/opinions';
import { tipOfRun } from '@/lib/brain/runs/proof';
import { isFinished } from '@/lib/brain/runs/run';
import { eventAt } from '@/lib/brain/runs/runs';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { conflict, forbidden } from '@/lib/contract/refusals';
import { begin } from '@/lib/features/workflows/steering/start';
import { jobDefinition } from './begin-job';

/** A second opinion is a job of its own, which can only read and never sees the work tree. */
export const planConsult: Planner<'run.consult'> = (context, action) => {
  const { brain, viewer } = context;
  const isRunner = viewer.principal.kind === 'runner';
  if (!isRunner && !seesSessions(viewer)) throw forbidden('opinions.host-only');
  const run = requireRun(brain, action.run);
  const work = workInReview(brain, run);
  if (!work) throw conflict('opinions.nothing-in-review');
  const { base, commit } = tipOfRun(brain, run) ?? {};
  if (action.commit && action.commit !== commit) throw conflict('jobs.obstacle-stale');
  const { worker = brain.host().settings.worker ?? undefined, model } =
    (isRunner && rulesOf(brain.host(), run.project)?.secondOpinion) || action;
  const fault = reviewerFault(brain, work.author, { worker, model });
  if (fault) throw new Refusal('invalid', fault);
  const isReading = opinionsOn(brain, run).some(
    (each) =>
      !isFinished(each) &&
      each.steps.some(({ step }) => step.worker === worker && step.model === model),
  );
  if (isReading) throw conflict('opinions.being-read');

  const opinionOn = { run: run.id, seq: work.seq, base, commit };
  const job = { opinionOn, access: 'read', noRepository: true } as const;
  const task = run.definition.job
    ? run.inputs?.task
    : run.steps[eventAt(run, work.seq)?.step ?? 0]?.step.title;
  const start = {
    definition: jobDefinition({ worker, model }, job),
    tier: run.tier,
    fromFork: false,
    inputs: { task: task ?? '' },
    project: run.project,
  };
  return begin(context, start, say('opinions.asked'));
};

/** The jobs in review that their project's reviewer has not been asked about. */
export function opinionsDue(brain: Brain): string[] {
  return ownRunsOf(brain).flatMap((run) => {
    const reviewer = rulesOf(brain.host(), run.project)?.secondOpinion;
    const work =
      reviewer && run.definition.job && run.executor === 'cleared' && workInReview(brain, run);
    if (!work || reviewerFault(brain, work.author, reviewer)) return [];
    const isAsked = opinionsOn(brain, run).some(
      (each) => each.definition.job?.opinionOn?.seq === work.seq,
    );
    return isAsked ? [] : run.id;
  });
}
