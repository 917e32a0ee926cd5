import { z } from 'zod';
import type { Notice } from '@/lib/access/notice';
import { seenBy } from '@/lib/access/seen-brain';
import type { Reader, WriteContext } from '@/lib/access/viewer';
import { truncate } from '@/lib/base/text/lines';
import { iso, MINUTE } from '@/lib/base/time';
import { ledger } from '@/lib/brain/ledger';
import type { Plan } from '@/lib/brain/plan';
import { mapText, say, type Translatable } from '@/lib/contract/message';
import type { BrainNotification } from '@/lib/contract/views/notifications';
import type { ActionOf } from '@/lib/contract/write';
import { briefingNotices } from '@/lib/features/briefings/notices';
import { healthNotices } from '@/lib/features/health/notices';
import { proposalNotices } from '@/lib/features/learning/notices';
import { permissionNotices } from '@/lib/features/live/permissions';
import {
  holdNotices,
  questionNotices,
  runNotices,
  waitNotices,
  workerNotices,
} from '@/lib/features/workflows/views/notices';

const BURST_GAP = 5 * MINUTE;
const BURST_SIZE = 3;
const marks = ledger(
  'read',
  z.object({ user: z.string(), ids: z.array(z.string()) }),
  ({ viewer }: Reader, lines) => lines.filter(({ user }) => user === viewer.id),
);

/** Derived from the brain as it is, so one goes away with its cause and none can be lost. */
export function noticesFor(reader: Reader): Notice[] {
  const rank = ({ kind, awaits }: Notice) =>
    kind === 'question' || kind === 'permission' ? 0 : awaits ? 1 : kind === 'health' ? 2 : 3;
  // A read-only link, such as a wall's, shows what awaits the person who would act on another screen.
  const { brain, viewer } = reader;
  const person = {
    brain,
    viewer: { ...viewer, principal: { ...viewer.principal, readOnly: false } },
  };
  return [
    ...[permissionNotices, questionNotices, holdNotices, workerNotices, proposalNotices].flatMap(
      (source) => source(person),
    ),
    ...[healthNotices, waitNotices, runNotices, briefingNotices].flatMap((source) =>
      source(reader),
    ),
  ].sort((a, b) => rank(a) - rank(b) || (b.time ?? 0) - (a.time ?? 0));
}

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

const readIds = (reader: Reader) => new Set(marks.linesFor(reader).flatMap(({ ids }) => ids));

export function notificationsFor(
  reader: Reader,
  grouped: boolean,
): Translatable<BrainNotification>[] {
  const notices = noticesFor(reader);
  const read = readIds(reader);
  return (grouped ? intoBursts(notices) : notices.map((notice) => [notice])).flatMap(
    ([first, ...rest]) => {
      if (!first) return [];
      const { id, kind, awaits, time } = first;
      const burst = rest.length > 0 ? first.burst : undefined;
      const ids = [id, ...rest.map((notice) => notice.id)];
      return {
        id,
        kind,
        text: mapText(
          burst
            ? say('notifications.burst', {
                count: ids.length,
                label: burst.label,
                text: first.text,
              })
            : first.text,
          (text) => truncate(text, 300),
        ),
        link: burst?.link ?? first.link,
        at: time === undefined ? null : iso(time),
        ids,
        awaits,
        read: ids.every((each) => read.has(each)),
      };
    },
  );
}

export function planMarkRead(context: WriteContext, action: ActionOf<'notifications.read'>): Plan {
  const reader = seenBy(context);
  const read = readIds(reader);
  const ids = noticesFor(reader)
    .map(({ id }) => id)
    .filter((id) => !read.has(id) && (action.ids?.includes(id) ?? true));
  return {
    summary: say('notifications.marked-as-read'),
    appends: ids.length > 0 ? marks.append(reader.brain, { user: reader.viewer.id, ids }) : [],
  };
}
