import { groupBy } from '@/lib/base/lists';
import type { Brain, BrainFile } from './brain';
import { derive } from './derive';
import { filesIn } from './documents';
import { MARKDOWN_FILE, projectKey, stem } from './paths';

export const PROJECTS_FOLDER = 'projets';

export const projectNotesOf = derive((brain) => filesIn(brain, PROJECTS_FOLDER, MARKDOWN_FILE));

/** As their notes spell them. */
export const projectNamesOf = (brain: Brain) => projectNotesOf(brain).map(({ path }) => stem(path));

const notesByKeyOf = derive((brain) =>
  groupBy(projectNotesOf(brain), ({ path }) => projectKey(stem(path))),
);

/** `projets/<project>.md`, however the project's name is spelled. */
export function projectNoteOf(brain: Brain, project = ''): BrainFile | undefined {
  return notesByKeyOf(brain).get(projectKey(project))?.[0];
}
