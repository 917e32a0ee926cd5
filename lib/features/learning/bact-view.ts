import type { View } from '@/lib/access/feature';
import { isUndone } from '@/lib/access/records/approvals';
import { bactFile } from '@/lib/access/records/seen-bact';
import { proposalWords } from '@/lib/access/records/seen-proposals';
import { shownData } from '@/lib/access/redaction';
import { onPage, pageOf, timeZoneOf } from '@/lib/access/view';
import { seesSessions } from '@/lib/access/viewer';
import { localDay } from '@/lib/base/local-day';
import { dayIn, parseTime } from '@/lib/base/time';
import { cyclesIn, parseBact } from './bact';
import { bootChangeOf, evidenceOf, harmOf } from './change-evidence';

const MILESTONE_CYCLES = 10;
const HAS_ZONE = /:\d\d(\.\d+)? ?(Z|[+-]\d\d(:?\d\d)?)$/i;

export const bactView: View<'bact'> = (request) => {
  const { brain, viewer, query } = request;
  const file = bactFile(brain, viewer);
  const viewersDay = dayIn(timeZoneOf(query));
  function dayOf(date: string): string {
    const time = parseTime(date, 'local') ?? file?.modifiedAt ?? 0;
    // A date that was written with no zone is that day everywhere.
    return HAS_ZONE.test(date) ? viewersDay(time) : localDay(time);
  }

  const cycles = file ? cyclesIn(brain, file) : [];
  // Earlier releases counted an undone change that a run had judged, and its milestone stays.
  const learned = cycles
    .filter(({ entry, approval }) => entry.run || !isUndone(approval))
    .map(({ entry: { date } }) => ({ date, day: dayOf(date) }));
  const days = new Map(learned.map(({ day }, index) => [day, index + 1]));
  const page = pageOf(query, cycles.length, 50);

  return {
    entries: onPage(cycles.toReversed(), page).map((cycle) => {
      const { entry, approval } = cycle;
      const shown = shownData(request, { ...entry, boot: bootChangeOf(request, cycle) });
      return {
        ...shown,
        pattern: proposalWords(brain, entry.proposal ?? '', shown.pattern),
        day: dayOf(entry.date),
        evidence: evidenceOf(request, cycle),
        harm: harmOf(request, cycle)?.grounds ?? null,
        change: approval?.change.id ?? null,
        undone: isUndone(approval),
      };
    }),
    page,
    showsEvidence: seesSessions(viewer),
    cycles: learned.length,
    days: [...days].map(([day, cycles]) => ({ day, cycles })),
    milestones: learned.flatMap(({ date, day }, index) =>
      (index + 1) % MILESTONE_CYCLES === 0 ? [{ cycles: index + 1, date, day }] : [],
    ),
    nextMilestone: (Math.floor(learned.length / MILESTONE_CYCLES) + 1) * MILESTONE_CYCLES,
    diagnostics: file ? parseBact(file).diagnostics : [],
  };
};
