import { mayEdit } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import type { WriteContext } from '@/lib/access/viewer';
import { editFrontMatter } from '@/lib/base/markdown/edit-front-matter';
import { parseFrontMatter } from '@/lib/base/markdown/markdown';
import { setValue } from '@/lib/base/yaml/edit';
import { textAt } from '@/lib/base/yaml/tree';
import type { Brain } from '@/lib/brain/brain';
import { projectOfClaim } from '@/lib/brain/claim';
import { unendedClaimsOf } from '@/lib/brain/claims';
import { nameInSettings } from '@/lib/brain/host';
import { overlay } from '@/lib/brain/overlay';
import { contains, isSameProject, MARKDOWN_FILE, projectKey } from '@/lib/brain/paths';
import { inform, warn } from '@/lib/brain/plan';
import { generationOf } from '@/lib/brain/public-facts';
import { say } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';
import type { Effect } from '@/lib/contract/write';
import type { Move, Whole } from '@/lib/features/notes/move';
import { BACKLOG_FOLDER } from './backlog';
import { handoffsOf } from './handoffs';
import { noteFactsOf } from './project-note';
import { findProject, projectsOf, TODO_FOLDER, type Project } from './projects';
import { todosOf } from './todos';

function projectWith(brain: Brain, path: string): Project | undefined {
  return [...projectsOf(brain).values()].find(({ note, todoFiles }) =>
    [note, ...todoFiles].some((file) => file?.path === path),
  );
}

/** A project's to-dos with their annexes, each with the path that it has under another name. */
function filesOf(brain: Brain, id: string, name: string): Move[] {
  const lists = (findProject(brain, id)?.todoFiles ?? []).filter(({ path }) =>
    contains(TODO_FOLDER, path),
  );
  return [
    ...lists.map(({ path }) => ({ from: path, to: `${TODO_FOLDER}/${name}.md` })),
    ...brain.under(BACKLOG_FOLDER).flatMap(({ path }) => {
      const [folder = '', ...rest] = path.slice(BACKLOG_FOLDER.length + 1).split('/');
      const isOurs = rest.length > 0 && isSameProject(folder, id);
      return isOurs ? { from: path, to: [BACKLOG_FOLDER, name, ...rest].join('/') } : [];
    }),
  ];
}

/** A repository and an open claim know a project by its name, and no move can change that. */
function checkNameIsFree(context: WriteContext, { id }: Project): void {
  const key = projectKey(id);
  if (nameInSettings(context.brain.host(), id))
    throw invalid('projects.move-repository-refused', { id });
  const { brain } = seenBy(context);
  const asLabel = generationOf(brain).scopesAreLabels;
  const claim = unendedClaimsOf(brain).find((each) => projectOfClaim(each, asLabel) === key);
  if (claim) throw invalid('projects.move-busy-refused', { id, claim: claim.id });
}

/** A file that joins a project brings no key, and no prefix of keys, that is in use. */
function checkKeys(after: Brain, project: Project, to: string): void {
  const todos = todosOf(project).filter(({ key }) => key);
  const brought = new Set(todos.filter(({ path }) => path === to).map(({ key }) => key));
  const twin = todos.find(({ path, key }) => path !== to && brought.has(key));
  if (twin) throw invalid('projects.move-key-refused', { key: twin.key, path: twin.path });

  const key = project.note?.path === to ? noteFactsOf(project.note).prefix : undefined;
  const rival = [...projectsOf(after).values()].find(
    ({ note }) => key && note && note.path !== to && noteFactsOf(note).prefix === key,
  );
  if (rival?.note) throw invalid('projects.move-key-refused', { key, path: rival.note.path });
}

function renamed(context: WriteContext, project: Project, id: string, from: string): Whole {
  checkNameIsFree(context, project);
  const { brain } = seenBy(context);
  const files = filesOf(context.brain, project.id, id);
  if (files.length > 0 && filesOf(brain, id, id).length > 0)
    throw invalid('projects.move-merge-refused', { id });
  const isMovable = (move: Move) =>
    MARKDOWN_FILE.test(move.from) &&
    brain.file(move.from)?.realPath === move.from &&
    [move.from, move.to].every((path) => mayEdit(context.brain, context.viewer, path));
  if (!files.every(isMovable)) {
    const folder = `${BACKLOG_FOLDER}/${project.id}/`;
    throw invalid('projects.move-file-refused', { id: project.id, folder });
  }

  const handoffs = handoffsOf(brain)
    .filter((each) => each.project === project.id && each.status === 'active')
    .map(({ file }): Effect =>
      warn(say('projects.effect-handoff-left', { path: file.path, id: project.id })),
    );
  return {
    along: files.filter((move) => move.from !== from),
    effects: [inform(say('projects.effect-renamed', { from: project.id, to: id })), ...handoffs],
    revise: (text) =>
      textAt(parseFrontMatter(text).root, 'name') === project.id
        ? editFrontMatter(text, (yaml) => setValue(yaml, ['name'], id))
        : text,
  };
}

/** A project is its note and its to-dos, tied by their names. They move together or not at all. */
export function projectMove(context: WriteContext, { from, to }: Move): Whole {
  const { brain } = seenBy(context);
  const after = overlay(brain, [
    { path: to, text: brain.file(from)?.text ?? '' },
    { path: from, text: null },
  ]);
  const [left, joined] = [projectWith(brain, from), projectWith(after, to)];
  if (joined) checkKeys(after, joined, to);
  if (!left) return {};

  const { id, note, todoFiles } = left;
  if (note?.path === from) {
    if (joined?.note?.path === to) return renamed(context, left, joined.id, from);
    if (todoFiles.length > 0) throw invalid('projects.move-out-refused', { path: from, id });
    checkNameIsFree(context, left);
    return { effects: [warn(say('projects.effect-project-gone', { id }))] };
  }
  if (contains(TODO_FOLDER, from)) {
    if (!joined && todosOf(left).every(({ done }) => done)) return {};
    const isAllOfIt = !note && todoFiles.length === 1;
    if (isAllOfIt && joined && contains(TODO_FOLDER, to))
      return renamed(context, left, joined.id, from);
  }
  throw invalid('projects.move-item-refused', { path: from, id });
}
