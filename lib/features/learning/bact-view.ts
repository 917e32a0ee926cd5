import { shownData } from '@/lib/access/redaction';
import { onPage, pageOf, type ViewRequest } from '@/lib/access/view';
import { localDay, parseTime } from '@/lib/base/text/time';
import type { Bact } from '@/lib/contract/views/learning';
import { seenRuns } from '@/lib/features/workflows/seen-runs';
import { bactFile, judgeChange, parseBact } from './bact';
import { approvalOf } from './visibility';

const MILESTONE_CYCLES = 10;

export function bactView(request: ViewRequest): Bact {
  const { brain, viewer, query } = request;
  const file = bactFile(brain, viewer);
  const { entries, diagnostics } = file ? parseBact(file) : { entries: [], diagnostics: [] };
  const runs = seenRuns(request);
  const outcomes = entries.map((entry) => entry.outcome ?? judgeChange(entry, runs)?.outcome);
  const count = (outcome: string | undefined) => outcomes.filter((each) => each === outcome).length;
  const days = new Map(
    entries.map(({ date }, index) => [
      localDay(parseTime(date, 'local') ?? file?.modifiedAt ?? 0),
      index + 1,
    ]),
  );
  const page = pageOf(query, entries.length, 50);

  return {
    entries: onPage(entries.toReversed(), page).map((entry) => {
      const judged = judgeChange(entry, runs);
      const change = entry.proposal && approvalOf(brain, entry.proposal)?.id;
      return shownData(request, {
        ...entry,
        outcome: entry.outcome ?? judged?.outcome ?? null,
        comparison: judged?.comparison ?? null,
        run: judged?.run ?? null,
        workflow: entry.workflow ?? null,
        proposal: entry.proposal ?? null,
        change: change ?? null,
        undone: !!change && brain.history().undoneBy(change) !== undefined,
      });
    }),
    page,
    cycles: entries.length,
    outcomes: {
      improved: count('improved'),
      unchanged: count('unchanged'),
      worse: count('worse'),
      awaited: count(undefined),
    },
    days: [...days].map(([day, cycles]) => ({ day, cycles })),
    milestones: entries.flatMap(({ date }, index) =>
      (index + 1) % MILESTONE_CYCLES === 0 ? [{ cycles: index + 1, date }] : [],
    ),
    nextMilestone: (Math.floor(entries.length / MILESTONE_CYCLES) + 1) * MILESTONE_CYCLES,
    diagnostics,
  };
}
