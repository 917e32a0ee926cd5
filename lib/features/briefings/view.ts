import { mayEdit } from '@/lib/access/policy';
import { shownData } from '@/lib/access/redaction';
import { onPage, pageOf, type ViewRequest } from '@/lib/access/view';
import { iso, isoOrNull } from '@/lib/base/text/time';
import { CONFIG_FILE } from '@/lib/brain/config';
import type { Briefings } from '@/lib/contract/views/briefings';
import { tierLimit } from '@/lib/features/gates/tier-limits';
import { awaitsSummary, briefingsFor } from './briefing-log';
import { briefingScheduleOf } from './briefings';

export function briefingsView({ brain, viewer, query }: ViewRequest): Briefings {
  const locked = tierLimit(brain, viewer, 'Briefings') ?? null;
  const own = locked ? [] : briefingsFor({ brain, viewer });
  const page = pageOf(query, own.length, 10);
  const { on, time, timeZone, dueAt } = briefingScheduleOf(brain);
  return {
    locked,
    briefings: onPage(own, page).map((briefing) => ({
      id: briefing.id,
      at: iso(briefing.at),
      since: iso(briefing.since),
      // The tier may have gone down since it was written.
      ...shownData(
        { brain, viewer },
        {
          sections: briefing.sections,
          summary: briefing.summary ?? null,
          summaryError: briefing.error ?? null,
        },
      ),
      summarizing: awaitsSummary(brain, briefing),
    })),
    page,
    schedule: {
      on,
      time,
      timeZone: timeZone ?? null,
      nextAt: isoOrNull(dueAt),
      canSet: !locked && mayEdit(brain, viewer, `${CONFIG_FILE}.yml`),
    },
    ollama: brain.services.ollama,
    telegram: {
      configured: brain.services.telegram,
      locked: tierLimit(brain, viewer, 'Telegram') ?? null,
    },
  };
}
