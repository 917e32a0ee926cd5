import type { Planner } from '@/lib/access/feature';
import { mayAnswer } from '@/lib/access/records/run-rights';
import { landingMessage } from '@/lib/access/records/seen-proof';
import { seesSessions, type WriteContext } from '@/lib/access/viewer';
import type { RunEvent } from '@/lib/brain/runs/events';
import { branchPlaceOf } from '@/lib/brain/runs/place';
import { finalReviewOf, standingOfCheck } from '@/lib/brain/runs/proof';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { conflict, forbidden, invalid } from '@/lib/contract/refusals';
import type { Draft } from '@/lib/features/workflows/machine/draft';
import { approve } from '@/lib/features/workflows/steering/answer';
import { steered } from '@/lib/features/workflows/steering/steer';
import { lastStepOf, recordObstacle } from './obstacles';

function withBranch(context: WriteContext, id: string) {
  if (!seesSessions(context.viewer)) throw forbidden('jobs.host-only');
  const draft = steered(context, id);
  const place = branchPlaceOf(context.brain, draft.run);
  if (!place) throw invalid('jobs.no-branch');
  if (draft.run.chore) throw conflict('jobs.busy', { kind: draft.run.chore.kind });
  return { draft, place };
}

/** The run, if all that is left is to decide on this very commit. */
function withWork(context: WriteContext, { run: id, commit }: { run: string; commit: string }) {
  const { draft, place } = withBranch(context, id);
  const { run } = draft;
  if (run.landed) throw conflict('jobs.landed-already', { branch: run.landed.branch });
  const review = finalReviewOf(run);
  if (!review && run.phase !== 'succeeded') throw invalid('jobs.not-ready');
  if (review && !mayAnswer(context.viewer, run, review))
    throw forbidden('workflows.answer-forbidden');
  const tip = context.brain.runWork.tip(place);
  if (!tip) throw invalid('jobs.no-branch');
  if (tip.commit !== commit) throw conflict('jobs.obstacle-stale');
  return { draft, place, review };
}

function ask(
  context: WriteContext,
  draft: Draft,
  chore: NonNullable<RunEvent['chore']>,
  message?: string,
) {
  const by = context.viewer.id;
  const text = say('jobs.chore-asked', { kind: chore.kind });
  const said = message === undefined ? {} : { payload: { message }, withheld: true };
  draft.note(text, { step: lastStepOf(draft), by, chore, ...said });
  return draft.toPlan(text);
}

export const planCheck: Planner<'run.check'> = (context, { run }) => {
  const { draft } = withBranch(context, run);
  const { phase, counts, landed } = draft.run;
  if (landed) throw conflict('jobs.landed-already', { branch: landed.branch });
  if (phase !== 'succeeded' && counts.review === 0) throw invalid('jobs.not-ready');
  return ask(context, draft, { kind: 'check' });
};

export const planLand: Planner<'run.land'> = (context, action) => {
  const { brain, viewer } = context;
  const { commit, force = false } = action;
  const { draft, place, review } = withWork(context, action);
  const { target } = place;
  if (!target) throw invalid('jobs.no-target');
  const checked = standingOfCheck(brain, draft.run, commit);
  if (!force && (checked === 'failed' || checked === 'stale'))
    throw invalid('jobs.force-needed', { checked });
  const obstacle = brain.runWork.obstacleTo({ ...place, target, commit }, force);
  if (obstacle) {
    const text = recordObstacle(draft, obstacle, target);
    return draft.toPlan(say('jobs.not-landed'), { refusal: new Refusal('conflict', text) });
  }
  if (review) approve(draft, review, viewer.id);
  if (draft.run.phase !== 'succeeded') throw invalid('jobs.not-ready');
  const message = action.message ?? landingMessage(context, draft.run);
  return ask(context, draft, { kind: 'land', commit, target, force: force || undefined }, message);
};

export const planPush: Planner<'run.push'> = (context, action) => {
  const { draft, review } = withWork(context, action);
  if (review) approve(draft, review, context.viewer.id);
  return ask(context, draft, { kind: 'push', commit: action.commit });
};

export const planRevert: Planner<'run.revert'> = (context, { run }) => {
  const { draft } = withBranch(context, run);
  const { landed, phase } = draft.run;
  if (!landed || landed.revertedBy || landed.elsewhere || phase !== 'succeeded')
    throw invalid('jobs.nothing-to-revert');
  const { commit, branch: target } = landed;
  const [subject] = landingMessage(context, draft.run).split('\n');
  // In English: it is a commit message, worded as git's own.
  const message = `Revert "${subject}"\n\nThis reverts commit ${commit}.`;
  return ask(context, draft, { kind: 'revert', commit, target }, message);
};
