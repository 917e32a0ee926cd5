import { seenBy } from '@/lib/access/seen-brain';
import type { Reader, WriteContext } from '@/lib/access/viewer';
import { iso } from '@/lib/base/time';
import type { Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import { say, type Translatable } from '@/lib/contract/message';
import type { Live } from '@/lib/contract/views/live';
import type { ActionOf } from '@/lib/contract/write';
import { findSessions } from './sessions';
import { titleOf } from './summary';
import { withItsRun } from './worker-sessions';

export function requestsOf(reader: Reader): Translatable<Live['requests']> {
  const { brain } = reader;
  return brain.live().requests.map(({ id, session, at, permission, notShown, held }) => {
    const { tool, target, detail } = permission;
    const [known] = findSessions(brain, { id: session });
    return {
      id,
      session,
      title: known ? titleOf(brain, withItsRun(reader, known)) : null,
      at: iso(at),
      tool,
      target,
      detail,
      notShown: notShown ?? null,
      decisions: !held ? [] : notShown === null ? ['allow', 'deny'] : ['deny'],
    };
  });
}

export function planPermissionAnswer(
  context: WriteContext,
  { id, decision }: ActionOf<'permission.answer'>,
): Plan {
  const reader = seenBy(context);
  if (!reader.brain.host().settings.answerPermissions) {
    throw new Refusal('forbidden', say('live.answering-off'));
  }
  const request = requestsOf(reader).find((each) => each.id === id);
  if (!request) throw new Refusal('not_found', say('live.request-ended'));
  if (!request.decisions.includes(decision)) {
    throw new Refusal(
      'conflict',
      (request.decisions.length > 0 && request.notShown) || say('live.request-not-waiting'),
    );
  }
  return {
    summary:
      decision === 'allow'
        ? say('live.allowed-tool', { tool: request.tool })
        : say('live.denied-tool', { tool: request.tool }),
    host: { answer: { id, decision } },
  };
}
