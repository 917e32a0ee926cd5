import type { View } from '@/lib/access/feature';
import { onPage, pageOf, timeZoneOf } from '@/lib/access/view';
import { maskText } from '@/lib/base/secrets/mask';
import { truncate } from '@/lib/base/text/lines';
import { DAY, dayIn, iso, isoOrNull, startOfDay } from '@/lib/base/time';
import { mapText, type Text, type Translatable } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';
import type { JournalEntry } from '@/lib/contract/views/journal';
import { findProject } from '@/lib/features/projects/projects';
import type { Entry, Span } from './entry';
import { journalOf } from './journal';

const LONGEST_TEXT = 400;

/** It has 23 or 25 hours when the clocks change. */
function spanOf(day: string, timeZone: string | undefined): Span {
  const midnight = /^[1-8]\d{3}-\d\d-\d\d$/.test(day) ? Date.parse(day) : NaN;
  if (!isoOrNull(midnight)?.startsWith(day)) throw invalid('journal.day-invalid');
  const next = iso(midnight + DAY).slice(0, 10);
  return { day, from: startOfDay(day, timeZone), to: startOfDay(next, timeZone) };
}

const shown = (text: string) => truncate(maskText(text), LONGEST_TEXT);
const shownText = (text: Text) => mapText(text, shown);
const shownOrNull = (text: string | undefined) => (text ? shown(text) : null);

function entryView(entry: Entry): Translatable<JournalEntry> {
  const { id, kind, at, allDay = false, text, status = null, link, deliverables = [] } = entry;
  return {
    ...{ id: shown(id), kind, at: iso(at), allDay, text: shownText(text), status, link },
    project: shownOrNull(entry.project),
    by: entry.by ? shownText(entry.by) : null,
    detail: entry.detail ? shownText(entry.detail) : null,
    deliverables: deliverables.map((each) => ({ ...each, text: shown(each.text) })),
  };
}

export const journalView: View<'journal'> = ({ brain, viewer, query }) => {
  const timeZone = timeZoneOf(query);
  const today = dayIn(timeZone)(brain.now());
  // Wakes the view at midnight.
  brain.isPast(spanOf(today, timeZone).to);
  const day = query.get('day') || today;
  const entries = journalOf({ brain, viewer }, spanOf(day, timeZone));
  const page = pageOf(query, entries.length, 500);
  const listed = onPage(entries, page);
  const projects = listed.flatMap(({ project }) => findProject(brain, project)?.id ?? []);
  return {
    day,
    today,
    timeZone: new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone ?? 'UTC',
    entries: listed.map(entryView),
    projects: [...new Set(projects)].map(shown),
    page,
    diagnostics: [brain.outside().trouble() ?? []].flat(),
  };
};
