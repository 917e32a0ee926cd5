import { simplify } from '@/lib/base/text/spelling';
import type { Brain } from '@/lib/brain/brain';
import { contains, folderOf, stem } from '@/lib/brain/paths';
import { generationOf } from '@/lib/brain/public-facts';
import { BACKLOG_FOLDER, BACKLOG_INDEX } from './backlog';
import { noteFactsOf } from './project-note';
import { projectsOf, TODO_FOLDER, type Project } from './projects';
import { todosIn, todosOf } from './todos';

type Place =
  | { path: string; prefix?: undefined; key?: undefined }
  | { path: string; prefix: string; key: string };

const PREFIX = /^\p{L}[\p{L}\p{N}]*$/u;

function knownPrefix(project: Project): string | undefined {
  const declared = project.note && noteFactsOf(project.note).prefix;
  if (declared && PREFIX.test(declared)) return declared;
  return todosOf(project)
    .findLast(({ key }) => key)
    ?.key?.split('-')[0];
}

/** Its initials, or its first two letters, with a number if another project has those. */
function freePrefix(brain: Brain, id: string): string {
  const words = simplify(id).match(/[a-z]+/g) ?? ['p'];
  const letters = words.length > 1 ? words.map((word) => word[0]).join('') : words.join('');
  const base = letters.slice(0, 2).toUpperCase();
  const taken = new Set([...projectsOf(brain).values()].map(knownPrefix));
  let prefix = base;
  for (let number = 2; taken.has(prefix); number++) prefix = `${base}${number}`;
  return prefix;
}

/** The file that takes a project's next to-do. In a backlog it is normally a new one, named after its key. */
export function nextTodoPlace(brain: Brain, project: Project): Place {
  const fileIn = (folder: string) => project.todoFiles.find(({ path }) => contains(folder, path));
  if (!generationOf(brain).todosAreFiles)
    return { path: fileIn(TODO_FOLDER)?.path ?? `${TODO_FOLDER}/${project.id}.md` };

  const folder = folderOf(fileIn(BACKLOG_FOLDER)?.path ?? '') || `${BACKLOG_FOLDER}/${project.id}`;
  const prefix = knownPrefix(project) ?? freePrefix(brain, project.id);
  const last = [
    ...brain.under(folder).map(({ path }) => stem(path)),
    ...todosOf(project).flatMap(({ key }) => key ?? []),
  ]
    .filter((name) => name.toLowerCase().startsWith(`${prefix.toLowerCase()}-`))
    .reduce((most, name) => Math.max(most, parseInt(name.slice(prefix.length + 1)) || 0), 0);
  const key = `${prefix}-${last + 1}`;
  // One file of its own would make CORTEX take `backlog.md` for an index, and overwrite its to-dos.
  const [only, ...others] = project.todoFiles.filter(({ path }) => contains(folder, path));
  const isUnsplit =
    only?.path === `${folder}/${BACKLOG_INDEX}` && others.length === 0 && todosIn(only).length > 0;
  return { path: isUnsplit ? only.path : `${folder}/${key}.md`, prefix, key };
}
