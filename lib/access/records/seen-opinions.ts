import { z } from 'zod';
import { truncate } from '@/lib/base/text/lines';
import { rulesOf } from '@/lib/brain/host';
import {
  diffForOpinion,
  opinionsOn,
  reviewerName,
  reviewersOf,
  workInReview,
} from '@/lib/brain/runs/opinions';
import { tipOfRun } from '@/lib/brain/runs/proof';
import { isFinished, type Run } from '@/lib/brain/runs/run';
import { lastResultOf, lastReturnOf } from '@/lib/brain/runs/runs';
import { statusOf } from '@/lib/brain/runs/status';
import { lenient } from '@/lib/contract/common';
import type { Translatable } from '@/lib/contract/message';
import type { Finding, Opinion, Opinions } from '@/lib/contract/views/opinions';
import type { WorkerProgram } from '@/lib/contract/worker';
import type { View } from '../feature';
import { shownData } from '../redaction';
import { requireRun } from '../view';
import { seesSessions, type Reader } from '../viewer';
import { wholeOf } from '../whole';
import { maySteer } from './run-rights';

const MOST_FINDINGS = 100;
const LONGEST_COMMENT = 4000;

const words = lenient(z.string().trim().min(1));

/** Models name the fields of a finding as they please, and some give a bare sentence. */
const givenFindingSchema = z.object({
  ...{ path: words, file: words, severity: words, comment: words, text: words, message: words },
  line: lenient(z.coerce.number().int().positive()),
});

function findingIn(given: unknown): Finding[] {
  const read = givenFindingSchema.safeParse(typeof given === 'string' ? { comment: given } : given);
  if (!read.success) return [];
  const { file, path = file, line, severity, text, message, comment = text ?? message } = read.data;
  if (!comment) return [];
  return [
    {
      comment: truncate(comment, LONGEST_COMMENT),
      severity: severity === 'suggested' ? 'suggested' : 'required',
      path: path?.replace(/^\.\//, ''),
      line: path ? line : undefined,
    },
  ];
}

function seenOpinion(reader: Reader, reviewed: Run, opinion: Run): Translatable<Opinion> {
  const brain = wholeOf(reader.brain);
  const { seq, commit } = opinion.definition.job?.opinionOn ?? {};
  const answer = lastReturnOf(opinion);
  const { findings, text, summary = text } = Object(lastResultOf(brain, opinion));
  const { status, reason = null } = statusOf(brain, opinion);
  const isStale = commit
    ? commit !== (tipOfRun(brain, reviewed)?.commit ?? reviewed.landed?.work)
    : seq !== lastReturnOf(reviewed)?.seq;
  const unread = isStale
    ? []
    : diffForOpinion(brain, opinion).filter(({ lines }) => lines === undefined);
  return {
    run: opinion.id,
    by: reviewerName(brain, opinion),
    state: answer ? 'given' : isFinished(opinion) ? 'failed' : 'reading',
    isStale,
    unread: unread.slice(0, MOST_FINDINGS).map(({ path }) => path),
    ...shownData(reader, {
      reason: answer || status === 'running' ? null : reason,
      summary: typeof summary === 'string' ? summary : '',
      findings: [findings].flat().flatMap(findingIn).slice(0, MOST_FINDINGS),
    }),
  };
}

function askingOf({ brain: seen, viewer }: Reader, run: Run): Opinions['asking'] {
  const brain = wholeOf(seen);
  const { author } = workInReview(brain, run) ?? {};
  if (!author || !maySteer(viewer, run)) return null;
  const isAuthor = ({ name }: WorkerProgram) => Number(name === author.worker);
  const rules = run.definition.job && rulesOf(brain.host(), run.project);
  return {
    workers: reviewersOf(brain).sort((a, b) => isAuthor(a) - isAuthor(b)),
    author,
    project:
      rules && run.project ? { name: run.project, always: rules.secondOpinion ?? null } : null,
  };
}

export const opinionsView: View<'opinions/{id}'> = (request) => {
  if (!seesSessions(request.viewer)) return { opinions: [], asking: null };
  const brain = wholeOf(request.brain);
  const run = requireRun(brain, request.id);
  return {
    opinions: opinionsOn(brain, run).map((opinion) => seenOpinion(request, run, opinion)),
    asking: askingOf(request, run),
  };
};
