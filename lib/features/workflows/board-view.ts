import { visibleDiagnostics, withoutHidden } from '@/lib/access/names';
import { mayEdit } from '@/lib/access/policy';
import { onPage, pageOf, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { isoOrNull, localDay } from '@/lib/base/text/time';
import { CONFIG_FILE, isSwitchedOn } from '@/lib/brain/config';
import { layer0Of } from '@/lib/brain/layer0';
import type { ListedRun } from '@/lib/brain/plan';
import { builtInAgents } from '@/lib/contract/built-in-agents';
import type { Ambient, WorkflowView } from '@/lib/contract/views/workflows';
import { listedRunsOf, openQuestionsOf } from './listed-runs';
import { oversightOf } from './oversight';
import { isOpen, openSteps } from './run';
import { runsOf } from './runs';
import { interactionView, listedSummary, plannedStep, runSummary, stepView } from './seen-run';
import { nextOccurrence, visibleWorkflows, workflowDiagnostics, type Workflow } from './workflows';

const DIAGRAM_STEPS = 40;
const OUTCOMES = 30;
const OPEN_QUESTIONS = 200;
const CLOSED_QUESTIONS = 10;

function latestRun(reader: Reader, runs: ListedRun[]): WorkflowView['latest'] {
  const own = runs.flatMap(({ id }) => runsOf(reader.brain).byId.get(id) ?? []);
  const run = own.find(({ endedAt }) => endedAt === undefined) ?? own[0];
  if (!run) return null;
  const front = openSteps(run)[0]?.index ?? 0;
  const from = Math.max(0, Math.min(front - DIAGRAM_STEPS / 2, run.steps.length - DIAGRAM_STEPS));
  const steps = run.steps
    .slice(from, from + DIAGRAM_STEPS)
    .map((state) => stepView(reader, run, state));
  return { ...runSummary(reader, run), steps };
}

function scheduleOf(
  { brain }: Reader,
  { id, schedule: cron, status }: Workflow,
): WorkflowView['schedule'] {
  if (!cron) return null;
  const on = isSwitchedOn(brain, 'schedule', id);
  const next = on && status === 'ready' ? nextOccurrence(cron, brain.now()) : undefined;
  return { cron, on, nextAt: next !== undefined && !brain.isPast(next) ? isoOrNull(next) : null };
}

function workflowView(reader: Reader, workflow: Workflow, runs: ListedRun[]): WorkflowView {
  const { brain, viewer } = reader;
  const { id, file, status, definition, steps } = workflow;
  return {
    id,
    path: file.path,
    revision: file.revision,
    name: withoutHidden(brain, viewer, workflow.name),
    description: withoutHidden(brain, viewer, workflow.description),
    form: definition.fanOut ? 'fan_out' : definition.chain ? 'chain' : null,
    status,
    concurrency: definition.fanOut ? definition.concurrency : 1,
    schedule: scheduleOf(reader, workflow),
    steps: steps.slice(0, DIAGRAM_STEPS).map((step, index) => plannedStep(reader, step, index)),
    stepCount: steps.length,
    editable: mayEdit(brain, viewer, file.path),
    diagnostics: visibleDiagnostics(brain, viewer, workflowDiagnostics(brain, workflow)),
    latest: latestRun(reader, runs),
    outcomes: runs
      .filter(({ outcome }) => outcome)
      .slice(0, OUTCOMES)
      .reverse()
      .map(({ id: run, outcome = 'running', startedAt, endedAt }) => ({
        run,
        status: outcome,
        at: isoOrNull(startedAt),
        durationMs: endedAt === undefined ? null : endedAt - startedAt,
      })),
  };
}

function daysOf(runs: ListedRun[]): Ambient['days'] {
  const days = new Map<string, Ambient['days'][number]>();
  for (const { outcome, startedAt } of runs) {
    if (outcome !== 'succeeded' && outcome !== 'failed') continue;
    const day = localDay(startedAt);
    if (!days.has(day) && days.size === OUTCOMES) break;
    const counts = days.get(day) ?? { day, succeeded: 0, failed: 0 };
    counts[outcome]++;
    days.set(day, counts);
  }
  return [...days.values()].reverse();
}

export function ambientView(request: Reader & Pick<ViewRequest, 'query'>): Ambient {
  const { brain, viewer, query } = request;
  const all = listedRunsOf(brain);
  const runsFor = (id: string | null) => all.filter(({ workflow }) => !id || workflow === id);
  const runs = runsFor(query.get('workflow'));
  const page = pageOf(query, runs.length, 25);
  const closed = runsOf(brain)
    .all.slice(-CLOSED_QUESTIONS)
    .flatMap((run) =>
      [...run.interactions.values()]
        .filter((each) => !isOpen(each))
        .map((interaction) => ({ run, interaction })),
    )
    .slice(-CLOSED_QUESTIONS)
    .reverse();
  return {
    workflows: visibleWorkflows(brain, viewer).map((workflow) =>
      workflowView(request, workflow, runsFor(workflow.id)),
    ),
    runs: onPage(runs, page).map((run) => listedSummary(request, run)),
    page,
    interactions: [...openQuestionsOf(brain).slice(0, OPEN_QUESTIONS), ...closed].map(
      ({ run, interaction }) => interactionView(request, run, interaction),
    ),
    agents: Object.entries(builtInAgents).map(([id, description]) => ({
      id,
      description,
      on: isSwitchedOn(brain, 'agent', id),
    })),
    canSwitch: mayEdit(brain, viewer, `${CONFIG_FILE}.yml`),
    canStart: !viewer.principal.readOnly && !layer0Of(brain).halt,
    days: daysOf(runs),
    diagnostics: visibleDiagnostics(brain, viewer, [
      ...oversightOf(brain).diagnostics,
      ...runsOf(brain).diagnostics,
    ]),
  };
}
