import type { Planner, View } from '@/lib/access/feature';
import type { Notice } from '@/lib/access/notice';
import { seenBy } from '@/lib/access/seen-brain';
import type { Reader } from '@/lib/access/viewer';
import { isoOrNull, MINUTE } from '@/lib/base/time';
import { say, type Translatable } from '@/lib/contract/message';
import type { BrainNotification } from '@/lib/contract/views/notifications';
import { briefingNotices } from '@/lib/features/briefings/view';
import { checkChannel } from '@/lib/features/gates/tier-limits';
import { healthNotices } from '@/lib/features/health/notices';
import { inboxOf, inBrief, readIds, readMarks } from '@/lib/features/inbox/inbox';
import { trialNotices } from '@/lib/features/learning/notices';
import { runNotices, waitNotices } from '@/lib/features/workflows/views/notices';

const BURST_GAP = 5 * MINUTE;
const BURST_SIZE = 3;
const NEWS_SHOWN = 100;
function intoBursts(notices: Notice[]): Notice[][] {
  const bursts: Notice[][] = [];
  const latest = new Map<string, Notice[]>();
  for (const notice of notices) {
    const label = String(notice.burst?.label ?? notice.id);
    const burst = latest.get(label);
    if (burst && (burst.at(-1)?.time ?? 0) - (notice.time ?? 0) <= BURST_GAP) burst.push(notice);
    else latest.set(label, (bursts[bursts.length] = [notice]));
  }
  return bursts.flatMap((burst) =>
    burst.length < BURST_SIZE ? burst.map((notice) => [notice]) : [burst],
  );
}

/** A failed run is news once it has left the inbox. */
function noticesFor(reader: Reader): { awaited: Notice[]; news: Notice[] } {
  const awaited = inboxOf(reader).map((item) => ({ ...item, text: item.title }));
  const listed = new Set(awaited.map(({ id }) => id));
  const rank = ({ kind }: Notice) => Number(kind !== 'health');
  const news = [healthNotices, waitNotices, runNotices, briefingNotices, trialNotices]
    .flatMap((source) => source(reader))
    .filter(({ id }) => !listed.has(id))
    .sort((a, b) => rank(a) - rank(b) || (b.time ?? 0) - (a.time ?? 0));
  return { awaited, news };
}

function notificationsFor(reader: Reader, grouped: boolean): Translatable<BrainNotification>[] {
  const { awaited, news } = noticesFor(reader);
  const read = readIds(reader);
  const apart = (notices: Notice[]) => notices.map((notice) => [notice]);
  const groups = [
    ...apart(awaited),
    ...(grouped ? intoBursts(news).slice(0, NEWS_SHOWN) : apart(news)),
  ];
  return groups.flatMap(([first, ...rest], index) => {
    if (!first) return [];
    const { id, kind, asks, text, time } = first;
    const burst = rest.length > 0 ? first.burst : undefined;
    const ids = [id, ...rest.map((notice) => notice.id)];
    return {
      id,
      kind,
      asks,
      text: inBrief(
        burst ? say('notifications.burst', { count: ids.length, label: burst.label, text }) : text,
      ),
      link: burst?.link ?? first.link,
      at: isoOrNull(time),
      ids,
      awaits: index < awaited.length,
      read: ids.every((each) => read.has(each)),
    };
  });
}

export const planMarkRead: Planner<'notifications.read'> = (context, action) => {
  const reader = seenBy(context);
  const read = readIds(reader);
  const { awaited, news } = noticesFor(reader);
  const ids = [...awaited, ...news]
    .map(({ id }) => id)
    .filter((id) => !read.has(id) && (action.ids?.includes(id) ?? true));
  return {
    summary: say('notifications.marked-as-read'),
    appends: ids.length > 0 ? readMarks.append(reader.brain, { user: reader.viewer.id, ids }) : [],
  };
};

export const notificationsView: View<'notifications'> = (request) => {
  checkChannel(request.brain, request.viewer);
  const grouped = request.query.get('grouped') !== '0';
  const notifications = notificationsFor(request, grouped);
  return { notifications, unread: notifications.filter(({ read }) => !read).length };
};
