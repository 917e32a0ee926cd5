import type { View } from '@/lib/access/feature';
import { mayRepeat } from '@/lib/access/records/seen-repeat';
import { runsWithoutWorker, seenRecord, seenRun } from '@/lib/access/records/seen-runs';
import { seenDiagnostics } from '@/lib/access/seen-diagnostics';
import { onPage, pageOf, wholeNumber, type ViewRequest } from '@/lib/access/view';
import { warning } from '@/lib/brain/documents';
import { damagedRunsOf } from '@/lib/brain/runs/runs';
import type { Page } from '@/lib/contract/common';
import type { Translatable } from '@/lib/contract/message';
import { NO_PROOF } from '@/lib/contract/views/jobs';
import type { RunView } from '@/lib/contract/views/workflows';
import { NO_BRANCH } from '@/lib/contract/work';

const STEPS_PER_PAGE = 100;
const INTERACTIONS_SHOWN = 50;

function stepPageOf(query: URLSearchParams, total: number): Page {
  return { offset: wholeNumber(query, 'stepOffset', 0), limit: STEPS_PER_PAGE, total };
}

function recordView(request: ViewRequest): Translatable<RunView> {
  const { summary, steps, problem } = seenRecord(request, request.id);
  const stepPage = stepPageOf(request.query, steps.length);
  return {
    ...summary,
    form: null,
    guidance: [],
    sessions: [],
    ...NO_BRANCH,
    ...NO_PROOF,
    canRepeat: mayRepeat(request, request.id),
    steps: onPage(steps, stepPage),
    stepPage,
    memory: [],
    page: pageOf(request.query, 0),
    interactions: [],
    diagnostics: problem ? [warning('invalid_yaml', problem)] : [],
  };
}

export const runView: View<'runs/{id}'> = (request) => {
  const { id, query } = request;
  const run = seenRun(request, id);
  if (!run) return recordView(request);

  const summary = run.summary();
  const unstaffed = runsWithoutWorker(request, Infinity).find((each) => each.id === id);
  const stepPage = stepPageOf(query, summary.total);
  const [step, entry] = ['step', 'entry'].map((name) =>
    query.has(name) ? wholeNumber(query, name, 0) : undefined,
  );
  return {
    ...summary,
    ...run.details(),
    needsWorker: unstaffed !== undefined,
    switches: unstaffed?.switches,

    canRepeat: mayRepeat(request, id),
    steps: run.steps(stepPage.offset, stepPage.limit),
    stepPage,
    ...run.memory({ step, entry }, (total) => pageOf(query, total)),
    interactions: run.interactions(INTERACTIONS_SHOWN),
    diagnostics: seenDiagnostics(request, (whole) => [damagedRunsOf(whole).get(id) ?? []].flat()),
  };
};
