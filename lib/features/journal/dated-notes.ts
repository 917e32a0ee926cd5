import type { Reader } from '@/lib/access/viewer';
import { localDay } from '@/lib/base/local-day';
import { DAY, parseTime } from '@/lib/base/time';
import { textAt } from '@/lib/base/yaml/tree';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { derive, deriveEach } from '@/lib/brain/derive';
import { documentOf, filesIn, sectionsOf } from '@/lib/brain/documents';
import { MARKDOWN_FILE, stem } from '@/lib/brain/paths';
import { handoffsOf } from '@/lib/features/projects/handoffs';
import { isWithin, noteLink, projectNamed, type Entry, type Span } from './entry';

/** When a file first appeared, as far as commits and saves tell. */
const createdAtOf = derive((brain) =>
  deriveEach(({ path, modifiedAt }: BrainFile) => {
    const times = brain
      .outside()
      .creating(path)
      .map(({ at }) => at);
    return times.length > 0 ? Math.min(...times) : modifiedAt;
  }),
);

/** A clone or a sync gives every file a new time, so the note's own date comes first. */
function writtenAt(brain: Brain, file: BrainFile, span: Span, given: number | undefined) {
  const inName = /(?<!\d)(20\d\d)-?(\d\d)-?(\d\d)/.exec(stem(file.path))?.slice(1).join('-');
  const stated = given ?? parseTime(inName, 'local');
  const nearby = { from: span.from - 2 * DAY, to: span.to };
  const isDateAlone = stated !== undefined && localDay(stated - 1) !== localDay(stated);
  if (isDateAlone && span.day) {
    // A date with no time is that day in every time zone.
    if (localDay(stated) !== span.day) return { at: span.to };
    const seen = createdAtOf(brain)(file);
    return isWithin(span, seen) ? { at: seen } : { at: span.from, allDay: true };
  }
  if (stated !== undefined && !isWithin(nearby, stated)) return { at: stated };
  const seen = createdAtOf(brain)(file);
  if (stated === undefined) return { at: seen };
  if (isDateAlone && localDay(seen) === localDay(stated)) return { at: seen };
  return { at: stated, allDay: isDateAlone };
}

export function handoffEntries({ brain }: Reader, span: Span): Entry[] {
  return handoffsOf(brain).flatMap(({ file, at, title, project }): Entry[] => {
    const when = writtenAt(brain, file, span, at === file.modifiedAt ? undefined : at);
    if (!isWithin(span, when.at)) return [];
    const link = noteLink(file.path);
    return [{ ...when, id: `handoff:${file.path}`, kind: 'handoff', text: title, project, link }];
  });
}

export function decisionNoteEntries({ brain }: Reader, span: Span): Entry[] {
  return filesIn(brain, 'profil/decisions', MARKDOWN_FILE).flatMap((file): Entry[] => {
    const field = (...names: string[]) =>
      names.map((name) => textAt(documentOf(file).root, name)).find(Boolean);
    const dated = parseTime(field('date', 'created_at', 'created'), 'local');
    const when = writtenAt(brain, file, span, dated);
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
