import { pageLink, type Notice } from '@/lib/access/notice';
import { seenBy } from '@/lib/access/seen-brain';
import type { Reader, WriteContext } from '@/lib/access/viewer';
import { iso } from '@/lib/base/text/time';
import type { Brain } from '@/lib/brain/brain';
import type { Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import type { Live } from '@/lib/contract/views/live';
import type { ActionOf } from '@/lib/contract/write';
import { claudeSessionsOf } from './sessions';
import { titleOf } from './summary';

export function requestsOf(brain: Brain): Live['requests'] {
  return brain.live().requests.map(({ id, session, at, action, whole, held }) => {
    const known = claudeSessionsOf(brain).get(session);
    return {
      id,
      session,
      title: known ? titleOf(known) : null,
      at: iso(at),
      tool: action.tool,
      target: action.words ?? action.paths.join(', '),
      // Nobody should allow what they were not shown.
      decisions: !held ? [] : whole ? ['allow', 'deny'] : ['deny'],
    };
  });
}

export function permissionNotices({ brain }: Reader): Notice[] {
  return requestsOf(brain).map(({ id, title, at, tool, target }) => ({
    id: `permission:${id}`,
    kind: 'permission',
    text: `${title ? `“${title}”` : 'A session'} asks to use ${tool}${target && `: ${target}`}`,
    link: pageLink('/live', 'request', id),
    awaits: true,
    time: Date.parse(at),
  }));
}

export function planPermissionAnswer(
  context: WriteContext,
  { id, decision }: ActionOf<'permission.answer'>,
): Plan {
  const { brain } = seenBy(context);
  if (!brain.host().settings.answerPermissions) {
    throw new Refusal(
      'forbidden',
      'Answering from Cosmos is off. Answer in the terminal, or turn it on in Live for the next request.',
    );
  }
  const request = requestsOf(brain).find((each) => each.id === id);
  if (!request)
    throw new Refusal(
      'not_found',
      'That request is over: it was answered, or its session went on.',
    );
  if (!request.decisions.includes(decision)) {
    const cause = request.decisions.length
      ? 'Cosmos cannot show all of this request'
      : 'This request does not wait for Cosmos';
    throw new Refusal('conflict', `${cause}. Answer it in the terminal.`);
  }
  return {
    summary: `${decision === 'allow' ? 'Allowed' : 'Denied'} ${request.tool}`,
    host: { answer: { id, decision } },
  };
}
