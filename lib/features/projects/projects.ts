import type { Brain, BrainFile } from '@/lib/brain/brain';
import { copiedFrom } from '@/lib/brain/copies';
import { derive } from '@/lib/brain/derive';
import { projectKey, stem } from '@/lib/brain/paths';
import { projectNotesOf } from '@/lib/brain/project-notes';
import { BACKLOG_FOLDER } from './backlog';

export const TODO_FOLDER = 'todo';

export interface Project {
  id: string;
  /** `projets/<id>.md`. A project may have only to-dos, or only a repository. */
  note: BrainFile | undefined;
  todoFiles: BrainFile[];
}

const LIST = new RegExp(String.raw`^${TODO_FOLDER}/(?![_.]|readme\.md$)([^/]+)\.md$`, 'i');
/** `SH-9-notes.md` is an annex, and holds no to-do. */
const BACKLOG = new RegExp(
  String.raw`^${BACKLOG_FOLDER}/(?![_.])([^/]+)/(?:backlog|[\p{L}\p{N}]+-\d+)\.md$`,
  'iu',
);

/** The project whose to-dos a file of this path holds. Undefined for any other path. */
export function projectOfTodoFile(path: string): string | undefined {
  return (LIST.exec(path) ?? BACKLOG.exec(path))?.[1]?.normalize('NFC');
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** Every project, by its `projectKey`, in the order of their ids. */
export const projectsOf = derive((brain): ReadonlyMap<string, Project> => {
  const projects = new Map<string, Project>();
  function named(name: string): Project {
    const key = projectKey(name);
    const known = projects.get(key);
    const project = known ?? { id: name.normalize('NFC'), note: undefined, todoFiles: [] };
    projects.set(key, project);
    return project;
  }
  for (const file of projectNotesOf(brain))
    if (!/^readme$/i.test(stem(file.path))) named(stem(file.path)).note ??= file;
  const lists = [...brain.under(TODO_FOLDER), ...brain.under(BACKLOG_FOLDER)];
  for (const file of lists.sort((a, b) => byName(a.path, b.path))) {
    const name = projectOfTodoFile(file.path);
    if (name && !copiedFrom(brain, file.path)) named(name).todoFiles.push(file);
  }
  for (const name of Object.keys(brain.host().settings.projects)) named(name);
  return new Map([...projects].sort(([a], [b]) => byName(a, b)));
});

export function findProject(brain: Brain, name: string | undefined): Project | undefined {
  return name === undefined ? undefined : projectsOf(brain).get(projectKey(name));
}
