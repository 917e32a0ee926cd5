import { mayEdit, notFound } from '@/lib/access/policy';
import { onPage, pageOf, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { groupBy } from '@/lib/base/lists';
import { truncate } from '@/lib/base/text/lines';
import { isoOrNull } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { hasEnded, newestFirst, type Claim } from '@/lib/brain/claim';
import { claimsOf, isStale } from '@/lib/brain/claims';
import { derive } from '@/lib/brain/derive';
import { generationOf } from '@/lib/brain/public-facts';
import type { Translatable } from '@/lib/contract/message';
import type {
  Projects,
  ProjectSummary,
  ProjectView,
  TodoView,
} from '@/lib/contract/views/projects';
import { blockersOf } from '@/lib/features/claims/waits';
import { handoffsOf } from './handoffs';
import { nextTodoPlace } from './next-todo';
import { noteFactsOf } from './project-note';
import { findProject, projectKey, PROJECTS_FOLDER, projectsOf, type Project } from './projects';
import { latestRunsOf } from './runs';
import { todosOf, type Todo } from './todos';

const LATEST = 10;
const TODOS_ON_A_PAGE = 1000;
const LONGEST_HANDOFF = 8000;

/** A claim names its project, or has it in its scope: `projets/shop.md`, or the label `work/shop`. */
function projectOfClaim({ row, scope }: Claim, scopesAreLabels: boolean): string | undefined {
  const inScope = scopesAreLabels ? /^[^/]+\/([^/]+)/ : /^(?:projets|todo)\/([^/]+)\.md$/;
  return row.project || scope.map((part) => inScope.exec(part)?.[1]).find(Boolean);
}

const claimsByProjectOf = derive((brain) => {
  const { scopesAreLabels } = generationOf(brain);
  const claims = claimsOf(brain)
    .values()
    .toSorted((a, b) => Number(hasEnded(a)) - Number(hasEnded(b)) || newestFirst(a, b));
  return groupBy(claims, (claim) => projectKey(projectOfClaim(claim, scopesAreLabels) ?? ''));
});

const claimsIn = (brain: Brain, { id }: Project) =>
  claimsByProjectOf(brain).get(projectKey(id)) ?? [];

const isActive = (brain: Brain, claim: Claim) => !hasEnded(claim) && !isStale(brain, claim);

function summaryOf(brain: Brain, project: Project): ProjectSummary {
  const { id, note, todoFiles } = project;
  const facts = note && noteFactsOf(note);
  const todos = todosOf(project);
  const open = todos.filter(({ done }) => !done);
  const claims = claimsIn(brain, project);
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

export function projectsView({ brain, viewer, query }: ViewRequest): Projects {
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
}

function todoView({ brain, viewer }: Reader, todo: Todo): TodoView {
  return {
    ...todo,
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

export function projectView(request: ViewRequest): Translatable<ProjectView> {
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
    claims: claimsIn(brain, project)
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
}
