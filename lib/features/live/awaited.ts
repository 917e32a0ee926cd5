import { pageLink, type OpenDecision } from '@/lib/access/notice';
import { isHeldByJob, lastContinuedAt } from '@/lib/access/records/seen-job';
import type { Reader } from '@/lib/access/viewer';
import { truncate } from '@/lib/base/text/lines';
import { DAY, MINUTE, SECOND } from '@/lib/base/time';
import { SILENT_SESSION } from '@/lib/brain/live';
import { joined, mapText, say, type Translatable } from '@/lib/contract/message';
import type { LiveRequest } from '@/lib/contract/views/live';
import { requestsOf } from './permissions';
import { currentSessionsOf, digestsOf, findSessions, isOwnWork } from './sessions';
import { liveStatusOf } from './status';
import { targetOf, titleOf } from './summary';

/** A session's file may say that it waits just before its hook says for what. A message cannot be taken back. */
const TELEGRAM_DELAY = 10 * SECOND;

/** Someone at their desk answers a closing question before their phone is told of it. */
const TELEGRAM_QUESTION_DELAY = MINUTE;
/** It leaves room for the question. */
const TITLE_LENGTH = 40;

function noticeOf({ title, tool, target, questions, plan }: Translatable<LiveRequest>) {
  const hasTitle = !!title;
  if (plan) return say('live.plan-heading', { hasTitle, title });
  if (questions.length > 0) return say('live.asks-notice', { hasTitle, title, question: target });
  return say('live.permission-notice', { hasTitle, title, tool, hasTarget: !!target, target });
}

export function permissionsToAnswer(reader: Reader): OpenDecision[] {
  return requestsOf(reader).map((request) => ({
    id: `permission:${request.id}`,
    kind: 'permission',
    asks: request.plan ? 'plan' : request.questions.length > 0 ? 'question' : undefined,
    title: noticeOf(request),
    storedTitle: say('inbox.permission-stored'),
    project: findSessions(reader.brain, { id: request.session })[0]?.project,
    subject: request.id,
    link: pageLink('/live', 'request', request.id),
    time: Date.parse(request.at),
    isBlocking: true,
  }));
}

/** A session whose request is known has that as its item. */
export function sessionsWaiting(reader: Reader): OpenDecision[] {
  const { brain, viewer } = reader;
  const { requests, presence, examples: example } = brain.live();
  return currentSessionsOf(brain)
    .filter(
      (session) => isOwnWork(session) && !requests.some((each) => each.session === session.id),
    )
    .flatMap((session) => {
      const { id, project, lastAt } = session;
      const { status, waitingFor: cause } = liveStatusOf(brain, session);
      if (status !== 'waiting' || isHeldByJob(reader, id)) return [];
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

/** Those that ended their turn on a question: for a day while they are open, and a short while once closed. */
export function sessionsAsking(reader: Reader): OpenDecision[] {
  const { brain, viewer } = reader;
  if (brain.live().examples) return [];
  return currentSessionsOf(brain)
    .filter(isOwnWork)
    .flatMap((session) => {
      const { id, project } = session;
      const { text: question, at = 0 } = digestsOf(brain, session)[0]?.closingQuestion ?? {};
      if (!question) return [];
      const { status } = liveStatusOf(brain, session);
      if (status === 'working' || status === 'waiting') return [];
      if (brain.isPast(at + (status === 'ended' ? SILENT_SESSION : DAY))) return [];
      if (viewer.principal.viaTelegram && !brain.isPast(at + TELEGRAM_QUESTION_DELAY)) return [];
      if (lastContinuedAt(reader, id) >= at || isHeldByJob(reader, id)) return [];
      const title = mapText(titleOf(brain, session), (text) => truncate(text, TITLE_LENGTH));
      return {
        id: `session_question:${id}:${at}`,
        kind: 'session_question',
        title: say('live.asks-notice', { hasTitle: true, title, question }),
        storedTitle: say('inbox.session-asks-stored'),
        project,
        subject: id,
        link: pageLink('/live', 'session', id),
        time: at,
        isDismissible: true,
      };
    });
}
