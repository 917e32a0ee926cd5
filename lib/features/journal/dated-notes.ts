import type { Reader } from '@/lib/access/viewer';
import { localDay, parseTime } from '@/lib/base/time';
import { textAt } from '@/lib/base/yaml/tree';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import { documentOf, filesIn, sectionsOf } from '@/lib/brain/documents';
import { MARKDOWN_FILE, stem } from '@/lib/brain/paths';
import { handoffsOf } from '@/lib/features/projects/handoffs';
import { isWithin, noteLink, projectNamed, type Entry, type Span } from './entry';

/** When each file first appeared, as far as commits and saves tell. */
const createdAtOf = derive((brain) => {
  const times = new Map<string, number>();
  for (const { at, files } of brain.outside().changes)
    for (const { path, before } of files) if (before === null) times.set(path, at);
  return times;
});

/** A clone or a sync gives every file a new time, so the note's own date comes first. */
function writtenAt(brain: Brain, file: BrainFile, given: number | undefined) {
  const inName = /(?<!\d)(20\d\d)-?(\d\d)-?(\d\d)/.exec(stem(file.path))?.slice(1).join('-');
  const stated = given ?? parseTime(inName, 'local');
  const seen = createdAtOf(brain).get(file.path) ?? file.modifiedAt;
  if (stated === undefined) return { at: seen };
  const isDateAlone = localDay(stated - 1) !== localDay(stated);
  if (isDateAlone && localDay(seen) === localDay(stated)) return { at: seen };
  return { at: stated, allDay: isDateAlone };
}

export function handoffEntries({ brain }: Reader, span: Span): Entry[] {
  return handoffsOf(brain).flatMap(({ file, at, title, project }): Entry[] => {
    const when = writtenAt(brain, file, at === file.modifiedAt ? undefined : at);
    if (!isWithin(span, when.at)) return [];
    const link = noteLink(file.path);
    return [{ ...when, id: `handoff:${file.path}`, kind: 'handoff', text: title, project, link }];
  });
}

export function decisionNoteEntries({ brain }: Reader, span: Span): Entry[] {
  return filesIn(brain, 'profil/decisions', MARKDOWN_FILE).flatMap((file): Entry[] => {
    const field = (...names: string[]) =>
      names.map((name) => textAt(documentOf(file).root, name)).find(Boolean);
    const when = writtenAt(brain, file, parseTime(field('date', 'created_at', 'created'), 'local'));
    if (!isWithin(span, when.at) || /^(readme|index)$/i.test(stem(file.path))) return [];
    return [
      {
        ...when,
        id: `decision:${file.path}`,
        kind: 'decision',
        text: field('title') ?? sectionsOf(file)[0]?.title ?? stem(file.path),
        project: projectNamed(brain, field('projet', 'project')),
        link: noteLink(file.path),
      },
    ];
  });
}
