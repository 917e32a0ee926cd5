import { isUndone } from '@/lib/access/records/approvals';
import { bactFile } from '@/lib/access/records/seen-bact';
import { proposalWords } from '@/lib/access/records/seen-proposals';
import { seenRuns } from '@/lib/access/records/seen-runs';
import { shownData } from '@/lib/access/redaction';
import { onPage, pageOf, timeZoneOf, type ViewRequest } from '@/lib/access/view';
import { dayIn, localDay, parseTime } from '@/lib/base/time';
import type { Translatable } from '@/lib/contract/message';
import type { Bact } from '@/lib/contract/views/learning';
import { cyclesIn, judgeChange, parseBact } from './bact';
import { bootChangeOf } from './boot-change';

const MILESTONE_CYCLES = 10;
const HAS_ZONE = /:\d\d(\.\d+)? ?(Z|[+-]\d\d(:?\d\d)?)$/i;

export function bactView(request: ViewRequest): Translatable<Bact> {
  const { brain, viewer, query } = request;
  const file = bactFile(brain, viewer);
  const viewersDay = dayIn(timeZoneOf(query));
  function dayOf(date: string): string {
    const time = parseTime(date, 'local') ?? file?.modifiedAt ?? 0;
    // A date that was written with no zone is that day everywhere.
    return HAS_ZONE.test(date) ? viewersDay(time) : localDay(time);
  }

  const entries = (file ? cyclesIn(brain, file) : []).map((cycle) => {
    const { entry, approval } = cycle;
    const undone = isUndone(approval);
    const judged = judgeChange(cycle, (selection) => seenRuns(request, selection));
    // Earlier versions stored an outcome even when the change was undone before the run.
    const untested = undone && !judged && !entry.run;
    const boot = bootChangeOf(request, cycle);
    const byRuns = untested ? undefined : (entry.outcome ?? judged?.outcome);
    // A larger boot may be the very aim of a change, so a measurement gives no verdict.
    const outcome = byRuns ?? (boot?.after ? 'measured' : null);
    // The runs may no longer be those that gave a stored outcome.
    const grounds = judged?.outcome === outcome ? judged : undefined;
    return {
      ...entry,
      day: dayOf(entry.date),
      outcome,
      boot,
      comparison: grounds?.comparison ?? null,
      run: grounds?.run ?? null,
      workflow: entry.workflow ?? null,
      proposal: entry.proposal ?? null,
      change: approval?.change.id ?? null,
      undone,
    };
  });
  const learned = entries.filter(({ undone, outcome }) => outcome || !undone);
  const count = (wanted: string | null) =>
    learned.filter(({ outcome }) => outcome === wanted).length;
  const days = new Map(learned.map(({ day }, index) => [day, index + 1]));
  const page = pageOf(query, entries.length, 50);

  return {
    entries: onPage(entries.toReversed(), page).map((entry) => {
      const shown = shownData(request, entry);
      return { ...shown, pattern: proposalWords(brain, entry.proposal ?? '', shown.pattern) };
    }),
    page,
    cycles: learned.length,
    outcomes: {
      improved: count('improved'),
      unchanged: count('unchanged'),
      worse: count('worse'),
      awaited: count(null),
    },
    days: [...days].map(([day, cycles]) => ({ day, cycles })),
    milestones: learned.flatMap(({ date, day }, index) =>
      (index + 1) % MILESTONE_CYCLES === 0 ? [{ cycles: index + 1, date, day }] : [],
    ),
    nextMilestone: (Math.floor(learned.length / MILESTONE_CYCLES) + 1) * MILESTONE_CYCLES,
    diagnostics: file ? parseBact(file).diagnostics : [],
  };
}
