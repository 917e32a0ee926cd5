import { classOf, mayEdit } from '@/lib/access/policy';
import type { WriteContext } from '@/lib/access/viewer';
import { maskText } from '@/lib/base/secrets/mask';
import { lineEndOf } from '@/lib/base/text/lines';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { perFile } from '@/lib/brain/derive';
import { overlay } from '@/lib/brain/overlay';
import { baseName, contains, folderOf, stem } from '@/lib/brain/paths';
import type { FileEdit, Plan } from '@/lib/brain/plan';
import { PROJECTS_FOLDER } from '@/lib/brain/project-notes';
import { generationOf } from '@/lib/brain/public-facts';
import { say, type Text } from '@/lib/contract/message';
import { BACKLOG_FOLDER, BACKLOG_INDEX, backlogIn } from './backlog';
import { indexRowsOf, prefixOfKey } from './backlog-rows';
import { noteFactsOf } from './project-note';
import { findProject, projectOfTodoFile, projectsOf } from './projects';

// In English: not translated, since CORTEX fixes this format.
const COLUMNS = '| Fiche | État | Titre | Origine |';
const COUNT = /^\d+ fiches · \d+ non livrées\.$/;
/** CORTEX's tool names the project and its prefix in the header. */
const NAMED = /^name: (.+)-backlog-index\r?$/m;
const PREFIXED = /`[^`\s]+-x\.md`/;
const ONLY_A_TITLE = /^(?:# .*)?$/;
const CHRONICLE = 'chronique.md';

/** A project whose to-dos are files, with the `backlog.md` that lists them. */
export interface Backlog {
  id: string;
  prefix: string;
  path: string;
  index: BrainFile | undefined;
  todoFiles: BrainFile[];
}

/** CORTEX knows a backlog by the prefix that its project's note declares. */
function backlogOf(brain: Brain, name: string, formerPrefix?: string): Backlog | undefined {
  const project = findProject(brain, name);
  const prefix = (project?.note && noteFactsOf(project.note).prefix) ?? formerPrefix;
  if (!project?.note || !prefix || !generationOf(brain).todosAreFiles) return undefined;
  const id = stem(project.note.path);
  const folder = `${BACKLOG_FOLDER}/${id}`;
  const path = `${folder}/${BACKLOG_INDEX}`;
  const todoFiles = project.todoFiles.filter(
    (file) =>
      contains(folder, file.path) && file.path !== path && prefixOfKey(stem(file.path)) === prefix,
  );
  return { id, prefix, path, index: brain.file(path), todoFiles };
}

export function backlogsOf(brain: Brain): Backlog[] {
  return [...projectsOf(brain).values()].flatMap(({ id }) => backlogOf(brain, id) ?? []);
}

/** The lines around the rows of a generated index. Undefined for a file that is anything else. */
const partsOf = perFile(({ text }) => {
  const lines = text.split(/\r?\n/);
  const columns = lines.indexOf(COLUMNS);
  if (columns === -1 || backlogIn(text).length > 0) return undefined;
  const rest = lines.slice(columns + 2);
  const end = rest.findIndex((line) => !line.startsWith('| ['));
  return {
    header: lines.slice(0, columns + 2).join('\n'),
    footer: end === -1 ? [] : rest.slice(end),
  };
});

/** A header of CORTEX's, as it would be for this backlog. */
function headerFor({ id, prefix }: Backlog, header: string): string {
  const was = NAMED.exec(header)?.[1];
  if (!was) return header;
  return header
    .replace(NAMED, () => `name: ${id}-backlog-index`)
    .replace(`\`${was}\``, () => `\`${id}\``)
    .replace(`--projet ${was} `, () => `--projet ${id} `)
    .replace(PREFIXED, () => `\`${prefix}-x.md\``);
}

/** The header is prose that changes with CORTEX's version, so it is taken from another index. */
function firstHeader(brain: Brain, backlog: Backlog): string {
  const hasChronicle = !!brain.file(`${folderOf(backlog.path)}/${CHRONICLE}`);
  const borrowed = backlogsOf(brain)
    .filter(({ path }) => path !== backlog.path && classOf(brain, path) === 'notes')
    .flatMap(({ index }) => (index && partsOf(index)?.header) ?? [])
    .find((header) => NAMED.test(header) && header.includes(CHRONICLE) === hasChronicle);
  return borrowed ?? `# ${backlog.id}\n\n${COLUMNS}\n|---|---|---|---|`;
}

/** Undefined when `backlog.md` is someone's own writing, which must not be replaced. */
function indexText(brain: Brain, backlog: Backlog): string | undefined {
  const { index, todoFiles } = backlog;
  const { rows, count } = indexRowsOf(todoFiles);
  const hasContent = index && !ONLY_A_TITLE.test(index.text.trim());
  const parts = hasContent
    ? partsOf(index)
    : { header: firstHeader(brain, backlog), footer: ['', count, ''] };
  if (!parts || index?.problem) return undefined;
  const footer = parts.footer.map((line) => (COUNT.test(line) ? count : line));
  const text = [headerFor(backlog, parts.header), ...rows, ...footer].join('\n');
  return text.replaceAll('\n', lineEndOf(index?.text ?? '\n'));
}

/** Why CORTEX's doctor would refuse this backlog's index, if it would. */
export function indexTrouble(brain: Brain, backlog: Backlog): Text | undefined {
  const { path, index, todoFiles } = backlog;
  if (todoFiles.length === 0) return undefined;
  const text = indexText(brain, backlog);
  if (text === undefined) return say('health.backlog-index-handwritten', { path });
  if (text !== index?.text) return say('health.backlog-index-stale', { path });
  return NAMED.test(text) ? undefined : say('health.backlog-index-headless', { path });
}

/** The backlogs, as they are `after` some edits, whose rows those edits may have changed. */
export function editedBacklogs(before: Brain, after: Brain, edits: readonly FileEdit[]): Backlog[] {
  const names = edits.flatMap(({ path }) => {
    if (contains(BACKLOG_FOLDER, path)) return projectOfTodoFile(path) ?? [];
    if (folderOf(path) !== PROJECTS_FOLDER) return [];
    const name = stem(path);
    return backlogOf(before, name)?.prefix === backlogOf(after, name)?.prefix ? [] : name;
  });
  return [...new Set(names)].flatMap(
    (name) => backlogOf(after, name, backlogOf(before, name)?.prefix) ?? [],
  );
}

function indexEdit({ brain, viewer }: WriteContext, after: Brain, backlog: Backlog): FileEdit[] {
  const { path, index, todoFiles } = backlog;
  const text = indexText(after, backlog);
  const isEmpty = todoFiles.length === 0;
  if (text === undefined || (isEmpty && !index) || !mayEdit(after, viewer, path)) return [];
  // The index must not show a hidden to-do to more readers, or spread a credential.
  const isHidden = (file: BrainFile) => classOf(after, file.path) !== classOf(after, path);
  if (todoFiles.some(isHidden) || maskText(text) !== text) return [];
  const holdsNothing = isEmpty && text === indexText(after, { ...backlog, index: undefined });
  if (holdsNothing) return [{ path, text: null, privileged: true }];
  // An undo that takes the project's note away leaves no backlog to index, so it must remove this too.
  if (!index && !findProject(brain, backlog.id)?.note) return [{ path, text }];
  // As privileged, an undo does not take it back: it makes the index again, from the to-dos as they then are.
  return text === index?.text ? [] : [{ path, text, privileged: true }];
}

/** Any plan that changes a to-do's file also brings its `backlog.md` up to date. */
export function withBacklogIndexes(context: WriteContext, plan: Plan): Plan {
  const { brain } = context;
  const { edits = [] } = plan;
  // Someone who edits the index alone gets what they wrote, and the review says that it is stale.
  const causes = edits.filter(({ path }) => baseName(path) !== BACKLOG_INDEX);
  if (causes.length === 0 || !generationOf(brain).todosAreFiles) return plan;
  const after = overlay(brain, edits);
  const indexes = editedBacklogs(brain, after, causes).flatMap((backlog) =>
    indexEdit(context, after, backlog),
  );
  const merged = new Map(edits.map((edit) => [edit.path, edit]));
  for (const edit of indexes) {
    const planned = merged.get(edit.path);
    merged.set(edit.path, planned ? { ...planned, text: edit.text } : edit);
  }
  return indexes.length === 0 ? plan : { ...plan, edits: [...merged.values()] };
}
