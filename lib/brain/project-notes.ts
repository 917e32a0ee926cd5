import { groupBy } from '@/lib/base/lists';
import type { Brain, BrainFile } from './brain';
import { derive } from './derive';
import { filesIn } from './documents';
import { MARKDOWN_FILE, projectKey, stem } from './paths';

const notesByKeyOf = derive((brain) =>
  groupBy(filesIn(brain, 'projets', MARKDOWN_FILE), ({ path }) => projectKey(stem(path))),
);

/** `projets/<project>.md`, however the project's name is spelled. */
export function projectNoteOf(brain: Brain, project = ''): BrainFile | undefined {
  return notesByKeyOf(brain).get(projectKey(project))?.[0];
}
