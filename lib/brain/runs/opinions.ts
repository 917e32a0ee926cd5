import { patchLines } from '@/lib/base/patch-lines';
import { say } from '@/lib/contract/message';
import type { Reviewer } from '@/lib/contract/project-rules';
import type { Brain } from '../brain';
import { programNamed, workersOf } from '../host';
import { guidanceOf, noteOf } from './guidance';
import { branchPlaceOf } from './place';
import { openInteractions, type Run } from './run';
import { eventAt, fieldsOf, jobsAbout, runById } from './runs';
import { modelOf, workerOf } from './worker-choice';

const MOST_SHOWN = 10;
/** Of lines of the diff: about 50,000 tokens, which leaves any model room to answer. */
const MOST_CHARACTERS = 200_000;
const MOST_FILES = 200;

/** In the index, a second opinion stands where a to-do's job would. */
export const opinionKeyOf = (run: string) => `opinion:${run}`;

/** Newest first. */
export function opinionsOn(brain: Brain, { id }: Run): Run[] {
  return jobsAbout(brain, opinionKeyOf(id), MOST_SHOWN);
}

/** The result that awaits a person, and who made it. */
export function workInReview(brain: Brain, run: Run) {
  const review = openInteractions(run).find(({ about }) => about === 'result');
  const state = run.steps[review?.step ?? -1];
  const result = run.events.findLast(
    ({ type, step }) => type === 'return' && step === state?.index,
  );
  if (!state || !result || run.definition.job?.opinionOn) return undefined;
  const worker = state.lease?.holder === 'runner' ? workerOf(brain, run, state) : null;
  return {
    seq: result.seq,
    author: { worker: worker ?? undefined, model: modelOf(run, state, worker) },
  };
}

export const reviewersOf = (brain: Brain) => workersOf(brain.host()).filter(({ can }) => can.ask);

/** Why this reviewer cannot be asked. */
export function reviewerFault(brain: Brain, author: Reviewer, { worker, model }: Reviewer) {
  const name = worker ?? brain.host().settings.worker;
  if (!reviewersOf(brain).some((each) => each.name === name))
    return say('opinions.worker-unfit', { worker: name ?? '', hasWorker: !!name });
  return name === author.worker && model === author.model ? say('opinions.same-model') : undefined;
}

export function reviewerName(brain: Brain, { steps: [state] }: Run): string {
  const { worker = null, model } = state?.step ?? {};
  return [programNamed(brain.host(), worker)?.label ?? worker, model].filter(Boolean).join(' · ');
}

const SIGNS = { hunk: '', note: '', same: ' ', added: '+', removed: '-' };

const numbered = (patch: string) =>
  patchLines(patch)
    .map(({ kind, text, after = '' }) => `${after}\t${SIGNS[kind]}${text}`)
    .join('\n');

/** The diff that an opinion is asked about, as far as a model can take it. */
export function diffForOpinion(brain: Brain, opinion: Run) {
  const { run = '', base, commit } = opinion.definition.job?.opinionOn ?? {};
  const reviewed = runById(brain, run);
  const place = reviewed && branchPlaceOf(brain, reviewed);
  const changes = place && base && commit && brain.runWork.changesAt({ ...place, base }, commit);
  if (!changes) return [];
  let room = MOST_CHARACTERS;
  return changes.files.map((file, index) => {
    const { path, kind, omitted, patch } = file;
    const isWanted = room > 0 && index < MOST_FILES;
    const whole =
      omitted === 'later' && isWanted
        ? brain.runWork.patchOf(place.repository, changes, file)
        : omitted
          ? undefined
          : patch;
    if (whole === undefined || whole.length > room) return { path, kind };
    room -= whole.length;
    return { path, kind, lines: numbered(whole) };
  });
}

/** The author's own report is left out where there is a diff, so that it sways nobody. */
export function workForOpinion(brain: Brain, opinion: Run) {
  const { run: id = '', seq, commit } = opinion.definition.job?.opinionOn ?? {};
  const run = runById(brain, id);
  if (!run) return undefined;

  const { todo } = run.definition.job ?? {};
  const followUps = guidanceOf(run).map(({ event }) => noteOf(brain, run, event));
  return {
    asked: [todo?.text ?? opinion.inputs?.task, ...followUps].join('\n\n'),
    criteria: todo?.criteria ?? [],
    diff: diffForOpinion(brain, opinion),
    result: commit ? undefined : fieldsOf(brain, run, eventAt(run, seq)).result,
  };
}
