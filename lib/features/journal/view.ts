import { onPage, pageOf, type ViewRequest } from '@/lib/access/view';
import { maskText } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { iso, localDay } from '@/lib/base/time';
import { Refusal } from '@/lib/contract/errors';
import { mapText, say, type Text, type Translatable } from '@/lib/contract/message';
import type { Journal, JournalEntry } from '@/lib/contract/views/journal';
import { findProject } from '@/lib/features/projects/projects';
import type { Entry, Span } from './entry';
import { journalOf } from './journal';

const LONGEST_TEXT = 400;

/** In the server's time zone, so it has 23 or 25 hours when the clocks change. */
function spanOf(day: string): Span {
  const [year = NaN, month = NaN, date = NaN] =
    /^(\d{4})-(\d\d)-(\d\d)$/.exec(day)?.slice(1).map(Number) ?? [];
  const from = new Date(year, month - 1, date).getTime();
  if (Number.isNaN(from) || localDay(from) !== day)
    throw new Refusal('invalid', say('journal.day-invalid'));
  return { from, to: new Date(year, month - 1, date + 1).getTime() };
}

const shown = (text: string) => truncate(maskText(text), LONGEST_TEXT);
const shownText = (text: Text) => mapText(text, shown);
const shownOrNull = (text: string | undefined) => (text ? shown(text) : null);

function entryView(entry: Entry): Translatable<JournalEntry> {
  const { id, kind, at, allDay = false, text, status = null, link, deliverables = [] } = entry;
  return {
    ...{ id: shown(id), kind, at: iso(at), allDay, text: shownText(text), status, link },
    project: shownOrNull(entry.project),
    by: shownOrNull(entry.by),
    detail: entry.detail ? shownText(entry.detail) : null,
    deliverables: deliverables.map((each) => ({ ...each, text: shown(each.text) })),
  };
}

export function journalView({ brain, viewer, query }: ViewRequest): Translatable<Journal> {
  const today = localDay(brain.now());
  // Wakes the view at midnight.
  brain.isPast(spanOf(today).to);
  const day = query.get('day') || today;
  const entries = journalOf({ brain, viewer }, spanOf(day));
  const page = pageOf(query, entries.length, 500);
  const listed = onPage(entries, page);
  const projects = listed.flatMap(({ project }) => findProject(brain, project)?.id ?? []);
  return {
    day,
    today,
    timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC',
    entries: listed.map(entryView),
    projects: [...new Set(projects)].map(shown),
    page,
    diagnostics: [brain.outside().trouble() ?? []].flat(),
  };
}
