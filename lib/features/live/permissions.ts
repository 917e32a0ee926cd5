import type { Planner } from '@/lib/access/feature';
import { seenBy } from '@/lib/access/seen-brain';
import type { Reader } from '@/lib/access/viewer';
import { iso } from '@/lib/base/time';
import { Refusal } from '@/lib/contract/errors';
import { say, type Translatable } from '@/lib/contract/message';
import type { RequestAnswer } from '@/lib/contract/question-tool';
import { forbidden, invalid } from '@/lib/contract/refusals';
import type { Live, LiveRequest } from '@/lib/contract/views/live';
import { choicesFor, toldApart } from './answers';
import { findSessions, withItsRun } from './sessions';
import { titleOf } from './summary';

export function requestsOf(reader: Reader): Translatable<Live['requests']> {
  const { brain } = reader;
  return brain.live().requests.map(({ id, session, at, permission, asking, notShown, held }) => {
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
      answeringOff: !brain.host().settings.answerPermissions,
      questions: toldApart(asking?.questions ?? []),
      plan: asking?.plan ?? null,
    };
  });
}

function summaryOf(
  { tool, questions, plan }: Translatable<LiveRequest>,
  decision: RequestAnswer['decision'],
) {
  if (plan) return say('live.plan-decided', { decision });
  if (questions.length > 0) return say('live.question-decided', { decision });
  return decision === 'allow'
    ? say('live.allowed-tool', { tool })
    : say('live.denied-tool', { tool });
}

export const planPermissionAnswer: Planner<'permission.answer'> = (
  context,
  { id, decision, answers = {}, note },
) => {
  const reader = seenBy(context);
  if (!reader.brain.host().settings.answerPermissions) throw forbidden('live.answering-off');
  const request = requestsOf(reader).find((each) => each.id === id);
  if (!request) throw new Refusal('not_found', say('live.request-ended'));
  if (!request.decisions.includes(decision)) {
    throw new Refusal(
      'conflict',
      (request.decisions.length > 0 && request.notShown) || say('live.request-not-waiting'),
    );
  }
  const allows = decision === 'allow';
  if (allows ? note : Object.keys(answers).length > 0) throw invalid('live.answer-misplaced');
  const choices = allows ? choicesFor(request.questions, answers) : undefined;
  return {
    summary: summaryOf(request, decision),
    host: { answer: { id, decision, choices, note } },
  };
};
