import type { View } from '@/lib/access/feature';
import { mayEdit, notFound } from '@/lib/access/policy';
import { seenJobOfTodo } from '@/lib/access/records/seen-job';
import { runsOfProject, seenRun } from '@/lib/access/records/seen-runs';
import { onPage, pageOf } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { firstOf } from '@/lib/base/lists';
import { redact } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { isoOrNull } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { hasEnded, projectOfClaim, type Claim } from '@/lib/brain/claim';
import { isStale, unendedClaimsOf } from '@/lib/brain/claims';
import { isSameProject, projectKey } from '@/lib/brain/paths';
import { PROJECTS_FOLDER } from '@/lib/brain/project-notes';
import { generationOf } from '@/lib/brain/public-facts';
import { todoIdOf } from '@/lib/brain/workflows/definition';
import type { ProjectSummary, ProjectView, TodoView } from '@/lib/contract/views/projects';
import { blockersOf } from '@/lib/features/claims/waits';
import { handoffsOf } from './handoffs';
import { nextTodoPlace } from './next-todo';
import { noteFactsOf } from './project-note';
import { findProject, projectsOf, type Project } from './projects';
import { todosOf, type Todo } from './todos';

const LATEST = 10;
const TODOS_ON_A_PAGE = 1000;
const LONGEST_HANDOFF = 8000;

/** Those that have not ended, then the `most` that ended last. */
function claimsIn(brain: Brain, { id }: Project, most: number): Claim[] {
  const [key, asLabel] = [projectKey(id), generationOf(brain).scopesAreLabels];
  const latest = brain.claims().find({ by: 'project', key, asLabel }).slice(0, most);
  return [...unendedClaimsOf(brain), ...latest.filter(hasEnded)].filter(
    (claim) => projectOfClaim(claim, asLabel) === key,
  );
}

const isActive = (brain: Brain, claim: Claim) => !hasEnded(claim) && !isStale(brain, claim);

function summaryOf(brain: Brain, project: Project): ProjectSummary {
  const { id, note, todoFiles } = project;
  const facts = note && noteFactsOf(note);
  const todos = todosOf(project);
  const open = todos.filter(({ done }) => !done);
  const claims = claimsIn(brain, project, 1);
  const times = [
    ...[note ?? [], todoFiles].flat().map(({ modifiedAt }) => modifiedAt),
    ...claims.map(({ closedAt, openedAt }) => closedAt ?? openedAt ?? 0),
  ];
  return {
    id,
    title: facts?.title ?? id,
    path: note?.path ?? null,
    status: facts?.status ?? null,
    summary: facts?.summary ?? null,
    counts: {
      open: open.length,
      done: todos.length - open.length,
      activeClaims: claims.filter((claim) => isActive(brain, claim)).length,
    },
    next: open.find(({ state }) => state !== 'paused')?.text ?? null,
    updatedAt: isoOrNull(times.reduce((a, b) => Math.max(a, b), 0) || undefined),
  };
}

export const projectsView: View<'projects'> = ({ brain, viewer, query }) => {
  const isArchived = ({ note }: Project) =>
    /^archiv/i.test((note && noteFactsOf(note).status) ?? '');
  const projects = [...projectsOf(brain).values()].sort(
    (a, b) => Number(isArchived(a)) - Number(isArchived(b)),
  );
  const page = pageOf(query, projects.length);
  return {
    projects: onPage(projects, page).map((project) => summaryOf(brain, project)),
    page,
    canCreate: mayEdit(brain, viewer, `${PROJECTS_FOLDER}/new.md`),
  };
};

function todoView(reader: Reader, todo: Todo): TodoView {
  const { brain, viewer } = reader;
  return {
    ...todo,
    job: seenJobOfTodo(reader, todoIdOf({ ...todo, title: redact(todo.text) })),
    revision: brain.file(todo.path)?.revision ?? '',
    editable: mayEdit(brain, viewer, todo.path),
    section: todo.section ?? null,
    key: todo.key ?? null,
    criteria: todo.criteria.map(({ line, text, state }) => ({
      line,
      text,
      done: state === 'done',
    })),
  };
}

function latestHandoff(brain: Brain, { id }: Project): ProjectView['handoff'] {
  const handoff = handoffsOf(brain).find(({ project }) => project === id);
  if (!handoff) return null;
  const { file, title, at } = handoff;
  return {
    path: file.path,
    title,
    at: isoOrNull(at),
    content: truncate(file.text, LONGEST_HANDOFF),
  };
}

export const projectView: View<'projects/{id}'> = (request) => {
  const { brain, viewer, id, query } = request;
  const project = findProject(brain, id);
  if (!project) throw notFound('project');
  const { note, todoFiles } = project;
  const todos = todosOf(project);
  const page = pageOf(query, todos.length, TODOS_ON_A_PAGE);
  return {
    ...summaryOf(brain, project),
    state: (note && noteFactsOf(note).state) ?? null,
    todos: onPage(todos, page).map((todo) => todoView(request, todo)),
    page,
    canAdd: mayEdit(brain, viewer, nextTodoPlace(brain, project).path),
    claims: claimsIn(brain, project, LATEST)
      .slice(0, LATEST)
      .map((claim) => ({
        id: claim.id,
        story: claim.row.story_angle ?? null,
        status: claim.status,
        stale: isStale(brain, claim),
        active: isActive(brain, claim),
        blockedBy: blockersOf(brain, claim.id),
        openedAt: isoOrNull(claim.openedAt),
      })),
    runs: latestRunsOf(request, project.id, LATEST),
    handoff: latestHandoff(brain, project),
    diagnostics: [note ?? [], todoFiles].flat().flatMap(({ problem }) => problem ?? []),
  };
};

/** Newest first. A run is left out if its own page would not tell the viewer its project. */
function latestRunsOf(reader: Reader, project: string, most: number): ProjectView['runs'] {
  const isHere = (name: string | null | undefined) => isSameProject(name, project);
  // A viewer who may see few of them must not make Cosmos open every log.
  const listed = runsOfProject(reader, isHere).slice(0, most * 10);
  return firstOf(listed, most, ({ id }) => isHere(seenRun(reader, id)?.given?.project))
    .flatMap(({ id }) => seenRun(reader, id)?.summary() ?? [])
    .map(({ id, title, workflow, status, partial, rejected, startedAt }) => ({
      id,
      title,
      workflow,
      status,
      partial,
      rejected,
      startedAt,
    }));
}
