import type { View } from '@/lib/access/feature';
import { NEWS_LIFETIME, pageLink, type Notice } from '@/lib/access/notice';
import { mayEdit } from '@/lib/access/policy';
import { mentionsHidden, shownData } from '@/lib/access/redaction';
import { onPage, pageOf } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { localDay } from '@/lib/base/local-day';
import { iso, isoOrNull } from '@/lib/base/time';
import { CONFIG_FILE } from '@/lib/brain/config';
import { say, type Translatable } from '@/lib/contract/message';
import type { Briefing } from '@/lib/contract/views/briefings';
import { tierLimit } from '@/lib/features/gates/tier-limits';
import { awaitsSummary, briefingsFor, type StoredBriefing } from './briefing-log';
import { scheduleFor } from './schedule';

/** A ledger travels with its brain, so a link in it is trusted only to name a page of the console. */
const PAGE_LINK = /^\/[a-z]*(\?[^#]*)?$/;

/** The tier may have gone down since it was written. A line with no link of its own opens its day. */
function seenSections(
  reader: Reader,
  { at, sections }: StoredBriefing,
): Translatable<Briefing['sections']> {
  const { brain, viewer } = reader;
  const opens = (link = '') =>
    PAGE_LINK.test(link) &&
    [...new URLSearchParams(link.split('?')[1]).values()].every(
      (value) => !mentionsHidden(brain, viewer, value),
    );
  const day = pageLink('/today', 'day', localDay(at));
  return sections.map(({ title, lines, links = [] }) => ({
    ...shownData(reader, { title, lines }),
    links: lines.map((_, index) => (opens(links[index]) && links[index]) || day),
  }));
}

export const briefingsView: View<'briefings'> = (request) => {
  const { brain, viewer, query } = request;
  const locked = tierLimit(brain, viewer, 'briefings') ?? null;
  const own = locked ? [] : briefingsFor(request);
  const page = pageOf(query, own.length, 10);
  const { on, time, timeZone, dueAt } = scheduleFor(brain, viewer);
  const { kind, readOnly } = viewer.principal;
  const mayStore = kind === 'fork' ? !readOnly : mayEdit(brain, viewer, `${CONFIG_FILE}.yml`);
  return {
    locked,
    briefings: onPage(own, page).map((briefing) => ({
      id: briefing.id,
      at: iso(briefing.at),
      since: iso(briefing.since),
      sections: seenSections(request, briefing),
      summary: shownData(request, briefing.summary ?? null),
      summaryError: shownData(request, briefing.error ?? null),
      summarizing: awaitsSummary(brain, briefing),
    })),
    page,
    schedule: {
      on,
      time,
      timeZone: timeZone ?? null,
      nextAt: isoOrNull(dueAt),
      canSet: !locked && mayStore,
    },
    ollama: brain.services.ollama,
    telegram: {
      configured: brain.services.telegram,
      locked: tierLimit(brain, viewer, 'telegram') ?? null,
    },
  };
};

export function briefingNotices(reader: Reader): Notice[] {
  return briefingsFor(reader)
    .slice(0, 7)
    .filter(({ at }) => !reader.brain.isPast(at + NEWS_LIFETIME))
    .map(({ id, at }) => ({
      id: `briefing:${id}`,
      kind: 'briefing',
      text: say('briefings.ready-notice'),
      link: pageLink('/today', 'briefing', id),
      time: at,
    }));
}
