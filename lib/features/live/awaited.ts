import { pageLink, type OpenDecision } from '@/lib/access/notice';
import type { Reader } from '@/lib/access/viewer';
import { SECOND } from '@/lib/base/time';
import { joined, say } from '@/lib/contract/message';
import { requestsOf } from './permissions';
import { currentSessionsOf, digestsOf, findSessions, isOwnWork } from './sessions';
import { liveStatusOf } from './status';
import { targetOf, titleOf } from './summary';

/** A session's file may say that it waits just before its hook says for what. A message cannot be taken back. */
const TELEGRAM_DELAY = 10 * SECOND;

export function permissionsToAnswer(reader: Reader): OpenDecision[] {
  return requestsOf(reader).map(({ id, session, title, at, tool, target }) => ({
    id: `permission:${id}`,
    kind: 'permission',
    title: say('live.permission-notice', {
      hasTitle: !!title,
      title,
      tool,
      hasTarget: !!target,
      target,
    }),
    storedTitle: say('inbox.permission-stored'),
    project: findSessions(reader.brain, { id: session })[0]?.project,
    subject: id,
    link: pageLink('/live', 'request', id),
    time: Date.parse(at),
    isBlocking: true,
  }));
}

/** A session whose request is known has that as its item. */
export function sessionsWaiting({ brain, viewer }: Reader): OpenDecision[] {
  const { requests, presence, examples: example } = brain.live();
  return currentSessionsOf(brain)
    .filter(
      (session) => isOwnWork(session) && !requests.some((each) => each.session === session.id),
    )
    .flatMap((session) => {
      const { id, project, lastAt } = session;
      const { status, waitingFor: cause } = liveStatusOf(brain, session);
      if (status !== 'waiting') return [];
      const time = presence.get(id)?.at ?? lastAt;
      if (viewer.principal.viaTelegram && (example || !brain.isPast(time + TELEGRAM_DELAY)))
        return [];
      const [main] = digestsOf(brain, session);
      const asked = main?.turn !== 'closed' && main?.lastAction && targetOf(main.lastAction);
      return {
        id: `session:${id}:${main?.lastAt ?? lastAt}`,
        kind: 'session',
        title: say('inbox.session-waits', {
          title: titleOf(brain, session),
          hasCause: !!cause,
          cause,
        }),
        storedTitle: say('inbox.session-waits-stored', { example }),
        detail:
          example || asked ? joined([example && say('wall.example'), asked], ' · ') : undefined,
        project,
        subject: id,
        link: pageLink('/live', 'session', id),
        time,
        isBlocking: true,
      };
    });
}
