import { mayEdit } from '@/lib/access/policy';
import {
  closedQuestions,
  countRuns,
  delayedRuns,
  heldRuns,
  listedSummary,
  openQuestions,
  runsWithoutWorker,
  seenRun,
  seenRuns,
  unfinishedRuns,
} from '@/lib/access/records/seen-runs';
import {
  DIAGRAM_STEPS,
  seenWorkflows,
  unfoldedWorkflows,
  type SeenWorkflow,
} from '@/lib/access/records/seen-workflows';
import { mentionsHidden } from '@/lib/access/redaction';
import { seenDiagnostics } from '@/lib/access/seen-diagnostics';
import { onPage, pageOf, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { iso, isoOrNull } from '@/lib/base/time';
import { CONFIG_FILE } from '@/lib/brain/config';
import { filesIn } from '@/lib/brain/documents';
import { repositoryOf } from '@/lib/brain/host';
import { MARKDOWN_FILE, stem } from '@/lib/brain/paths';
import { isSwitchedOn, layer0Of } from '@/lib/brain/public-facts';
import { damagedRunsOf } from '@/lib/brain/runs/runs';
import { oversightOf } from '@/lib/brain/workflows/oversight';
import { nextOccurrence } from '@/lib/brain/workflows/workflows';
import { builtInAgents } from '@/lib/contract/built-in-agents';
import type { Translatable } from '@/lib/contract/message';
import type { Ambient, WorkflowView } from '@/lib/contract/views/workflows';
import { scheduledProjects, scheduleObstacles } from '../steering/schedule-obstacles';

const OUTCOMES = 30;
const OPEN_QUESTIONS = 200;
const HELD_RUNS = 25;
const CLOSED_QUESTIONS = 10;

const runsOfWorkflow = (reader: Reader, workflow: string, where = 'true') =>
  seenRuns(reader, { where: `workflow = ? AND todo IS NULL AND ${where}`, values: [workflow] });

function latestRun(reader: Reader, workflow: string): Translatable<WorkflowView['latest']> {
  const listed =
    unfinishedRuns(reader).findLast((run) => run.workflow === workflow) ??
    runsOfWorkflow(reader, workflow, 'NOT isForeign').slice(0, 1)[0];
  const run = listed && seenRun(reader, listed.id);
  if (!run) return null;
  const summary = run.summary();
  const from = Math.max(0, Math.min(run.front - DIAGRAM_STEPS / 2, summary.total - DIAGRAM_STEPS));
  return { ...summary, steps: run.steps(from, DIAGRAM_STEPS) };
}

function scheduleOf(
  reader: Reader,
  { id, cron, timeZone, status }: SeenWorkflow,
): Translatable<WorkflowView['schedule']> {
  if (!cron) return null;
  const { brain, viewer } = reader;
  const workflow = unfoldedWorkflows(reader).find((each) => each.id === id && status === 'ready');
  const obstacles = workflow ? scheduleObstacles(reader, workflow) : [];
  const starts = workflow && obstacles.length < scheduledProjects(workflow).length;
  const on = isSwitchedOn(brain, 'schedule', id);
  const next = on && starts ? nextOccurrence(cron, brain.now(), timeZone) : undefined;
  return {
    cron,
    timeZone,
    on,
    obstacles: obstacles.filter(
      (text) => viewer.role !== 'fork' || !mentionsHidden(brain, viewer, text),
    ),
    nextAt: next !== undefined && !brain.isPast(next) ? isoOrNull(next) : null,
  };
}

function workflowView(reader: Reader, workflow: SeenWorkflow): Translatable<WorkflowView> {
  const { cron: _cron, timeZone: _timeZone, ...described } = workflow;
  return {
    ...described,
    schedule: scheduleOf(reader, workflow),
    editable: mayEdit(reader.brain, reader.viewer, workflow.path),
    latest: latestRun(reader, workflow.id),
    outcomes: runsOfWorkflow(reader, workflow.id, 'outcome IS NOT NULL')
      .slice(0, OUTCOMES)
      .reverse()
      .map(({ id: run, outcome = 'running', partial, startedAt, endedAt }) => ({
        run,
        status: outcome,
        partial,
        rejected: outcome === 'failed' ? seenRun(reader, run)?.summary().rejected : undefined,
        at: isoOrNull(startedAt),
        durationMs: endedAt === undefined ? null : endedAt - startedAt,
      })),
  };
}

export function ambientView(request: Reader & Pick<ViewRequest, 'query'>): Translatable<Ambient> {
  const { brain, viewer, query } = request;
  const workflow = query.get('workflow');
  const runs = workflow ? runsOfWorkflow(request, workflow) : seenRuns(request);
  const page = pageOf(query, workflow ? runs.length : countRuns(request), 25);
  return {
    workflows: seenWorkflows(request).map((each) => workflowView(request, each)),
    runs: onPage(runs, page).map((run) => listedSummary(request, run)),
    held: heldRuns(request, HELD_RUNS),
    delayed: delayedRuns(request, HELD_RUNS).map(({ run }) => run),
    withoutWorker: runsWithoutWorker(request, HELD_RUNS).map(({ since, ...run }) => ({
      ...run,
      since: iso(since),
    })),
    page,
    interactions: [
      ...openQuestions(request, OPEN_QUESTIONS).map(({ question }) => question),
      ...closedQuestions(request, CLOSED_QUESTIONS),
    ],
    agents: Object.entries(builtInAgents).map(([id, description]) => ({
      id,
      description,
      on: isSwitchedOn(brain, 'agent', id),
    })),
    projects: seenProjects(request),
    canSwitch: mayEdit(brain, viewer, `${CONFIG_FILE}.yml`),
    canStart: !viewer.principal.readOnly && !layer0Of(brain).halt,
    diagnostics: seenDiagnostics(request, (whole) => [
      ...oversightOf(whole).diagnostics,
      ...damagedRunsOf(whole).values(),
    ]),
  };
}

/** Only the person who serves the brain learns which projects have a repository. */
function seenProjects({ brain }: Reader): Ambient['projects'] {
  const host = brain.host();
  const noted = filesIn(brain, 'projets', MARKDOWN_FILE)
    .map(({ path }) => stem(path))
    .filter((name) => !/^(_|readme$)/i.test(name));
  return [...new Set([...noted, ...Object.keys(host.settings.projects)])]
    .sort()
    .map((name) => ({ name, hasRepository: repositoryOf(host, name) !== undefined }));
}
