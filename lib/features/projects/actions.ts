import { requireAccess } from '@/lib/access/editing';
import type { Planner } from '@/lib/access/feature';
import { notFound } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import { editFrontMatter } from '@/lib/base/markdown/edit-front-matter';
import { lineEndOf, truncate } from '@/lib/base/text/lines';
import { setValue } from '@/lib/base/yaml/edit';
import { checkRevision, NO_CHANGE, type FileEdit } from '@/lib/brain/plan';
import { PROJECTS_FOLDER } from '@/lib/brain/project-notes';
import { say } from '@/lib/contract/message';
import { conflict, invalid } from '@/lib/contract/refusals';
import { newBacklogEntry, newBacklogFile } from './backlog';
import { withItem } from './checklist';
import { nextTodoPlace } from './next-todo';
import { noteFactsOf, noteFrom, plainTemplate } from './project-note';
import { findProject, projectOfTodoFile } from './projects';
import { parseTodos, todosIn, withTodoSet } from './todos';

const QUOTED = 80;

export const planCreateProject: Planner<'project.create'> = (context, action) => {
  const { brain } = seenBy(context);
  const known = findProject(brain, action.id);
  const id = known?.id ?? action.id;
  if (/^readme$/i.test(id)) throw invalid('projects.id-reserved');
  const path = requireAccess(context, `${PROJECTS_FOLDER}/${id}.md`, 'edit');
  if (known?.note || context.brain.file(path)) throw conflict('projects.id-taken', { id });
  const template =
    brain.file(`${PROJECTS_FOLDER}/_template.md`)?.text || plainTemplate(action.headings);
  return {
    summary: say('projects.created-the-project', { id }),
    edits: [{ path, text: noteFrom(template, { ...action, id }, brain.now()) }],
    result: { project: id },
  };
};

export const planAddTodo: Planner<'todo.add'> = (context, action) => {
  const { brain } = context;
  const { text } = action;
  const project = findProject(seenBy(context).brain, action.project);
  if (!project) throw notFound('project');
  const { path, prefix, key } = nextTodoPlace(brain, project);
  requireAccess(context, path, 'edit');
  const summary = say('projects.todo-added', { text: truncate(text, QUOTED), id: project.id });
  if (!key) {
    const before = brain.file(path)?.text ?? `# ${project.id}\n`;
    const after = withItem(before, text);
    if (parseTodos({ path, text: after }).length <= parseTodos({ path, text: before }).length)
      throw invalid('projects.todo-invisible', { path });
    return { summary, edits: [{ path, text: after }] };
  }

  const unsplit = brain.file(path)?.text;
  const entry = {
    path,
    text: unsplit
      ? unsplit.trimEnd() + `\n\n${newBacklogEntry(key, text)}`.replaceAll('\n', lineEndOf(unsplit))
      : newBacklogFile(key, text, brain.now()),
  };
  const added = parseTodos(entry).find((todo) => todo.key === key);
  if (!added) throw invalid('projects.todo-invisible', { path });
  if (added.state !== 'open') throw invalid('projects.todo-marker-refused');
  const edits: FileEdit[] = [entry];
  // CORTEX reads no backlog whose project does not declare its prefix.
  const note = project.note && brain.file(project.note.path);
  if (note && !noteFactsOf(note).prefix) {
    const declared = editFrontMatter(note.text, (yaml) => setValue(yaml, ['prefixe'], prefix));
    edits.push({ path: note.path, text: declared });
  }
  return { summary, edits };
};

export const planSetTodo: Planner<'todo.set'> = (context, action) => {
  const { brain } = context;
  const { line, done } = action;
  const asked = requireAccess(context, action.path, 'edit');
  const file = brain.file(asked);
  checkRevision(asked, file, action.revision);
  if (!file) throw notFound('file');
  const { path } = file;
  const todos = projectOfTodoFile(path) ? todosIn(file) : [];
  const todo = todos.find((each) => each.line === line);
  const item = todo ?? todos.flatMap(({ criteria }) => criteria).find((each) => each.line === line);
  if (!item) throw invalid('projects.todo-not-found', { line, path });
  if ((item.state === 'done') === done) return NO_CHANGE;

  const words = truncate(item.text, QUOTED);
  const summary = done ? say('projects.ticked', { words }) : say('projects.reopened', { words });
  const text = withTodoSet(file.text, item, done, brain.now());
  return { summary, edits: [{ path, text }] };
};
