import { pageLink } from '@/lib/access/notice';
import type { Reader } from '@/lib/access/viewer';
import { localDay } from '@/lib/base/time';
import { claudeSessionsOf, digestsOf } from '@/lib/features/live/sessions';
import { titleOf } from '@/lib/features/live/summary';
import { isWithin, projectNamed, type Entry, type Span } from './entry';

/** Each Claude Code session that worked in the brain, on every day on which it did. */
export function sessionEntries({ brain }: Reader, span: Span): Entry[] {
  const entries: Entry[] = [];
  for (const session of claudeSessionsOf(brain).values()) {
    const { id, inBrain, startedAt, lastAt } = session;
    if (lastAt < span.from) break;
    if (!inBrain || startedAt >= span.to) continue;
    const at = [startedAt, lastAt].find((time) => isWithin(span, time));
    const worked = () => digestsOf(session).some(({ usage }) => usage[localDay(span.from)]);
    if (at === undefined && !worked()) continue;
    entries.push({
      id: `session:${id}`,
      kind: 'session',
      at: at ?? span.from,
      allDay: at === undefined,
      text: titleOf(session),
      project: projectNamed(brain, session.project),
      status: brain.live().examples ? 'example' : undefined,
      detail: session.type,
      link: pageLink('/live', 'session', id),
      private: true,
    });
  }
  return entries;
}
