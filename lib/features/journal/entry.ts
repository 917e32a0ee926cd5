import { pageLink } from '@/lib/access/notice';
import type { Brain } from '@/lib/brain/brain';
import type { Span as Times } from '@/lib/brain/outside';
import { PROJECTS_FOLDER } from '@/lib/brain/project-notes';
import { say, type Text, type Translatable } from '@/lib/contract/message';
import type { JournalEntry } from '@/lib/contract/views/journal';
import { findProject, projectOfTodoFile } from '@/lib/features/projects/projects';

export interface Span extends Times {
  /** When the span is one day of the viewer's calendar, which may not be the server's. */
  day?: string;
}

export interface Entry extends Pick<Translatable<JournalEntry>, 'id' | 'kind' | 'text' | 'link'> {
  at: number;
  allDay?: boolean;
  project?: string;
  status?: NonNullable<JournalEntry['status']>;
  by?: Text;
  detail?: Text;
  deliverables?: JournalEntry['deliverables'];
  /** Its words are for the person who serves the brain alone, so nothing stored in it may quote them. */
  private?: boolean;
}

export function isWithin({ from, to }: Span, at: number | undefined): at is number {
  return at !== undefined && at >= from && at < to;
}

/** Who wrote through Cosmos, in the reader's language. */
export const writerName = (by: string) => say('journal.author', { by });

export const noteLink = (path: string) => pageLink('/notes', 'path', path);
export const changeLink = (id: string) => pageLink('/history', 'change', id);

/** One spelling for each project, whichever a claim or a boot line used. */
export function projectNamed(brain: Brain, name: string | null | undefined): string | undefined {
  return name?.trim() ? (findProject(brain, name)?.id ?? name.trim()) : undefined;
}

const IN_PROJECTS = new RegExp(String.raw`^${PROJECTS_FOLDER}/([^/]+?)(?:\.md$|/|$)`);

/** The one project that these paths point to, if there is just one. */
export function projectOfPaths(brain: Brain, paths: readonly string[]): string | undefined {
  const names = paths.flatMap(
    (path) => findProject(brain, projectOfTodoFile(path) ?? IN_PROJECTS.exec(path)?.[1])?.id ?? [],
  );
  return new Set(names).size === 1 ? names[0] : undefined;
}
