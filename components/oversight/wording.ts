import type { ChainForm, LastAction, RuleForm } from '@/lib/contract/oversight';

export const kindLabels: Record<NonNullable<RuleForm['kind']>, string> = {
  authorization: 'Ask before the step starts',
  review: 'Ask for a review of its result',
  clarification: 'Send the step’s own questions',
};

export const actionLabels: Record<LastAction, string> = {
  ESCALATE: 'Ask the next level',
  SUSPEND: 'Pause the run',
  EXPIRE: 'Fail the run',
  REJECT: 'Reject, which fails the run',
};

export const units = { days: 86_400, hours: 3600, minutes: 60, seconds: 1 };
export type Unit = keyof typeof units;

/** The largest unit that gives a whole number. */
export function unitOf(seconds: number): Unit {
  return (Object.keys(units) as Unit[]).find((unit) => seconds % units[unit] === 0) ?? 'seconds';
}

function within(seconds: number | null): string {
  if (seconds === null) return '';
  const unit = unitOf(seconds);
  const count = seconds / units[unit];
  return ` within ${count} ${count === 1 ? unit.slice(0, -1) : unit}`;
}

export function describeRule({ kind, chain, approvers, seconds, onTimeout }: RuleForm): string {
  const who = chain ? `the chain ${chain}` : approvers.join(' or ') || 'whoever steers the run';
  const then = onTimeout ? ` With no answer: ${actionLabels[onTimeout].toLowerCase()}.` : '';
  return `${kindLabels[kind ?? 'authorization']}: ${who}${within(seconds)}.${then}`;
}

export function describeChain({ levels, exhausted }: ChainForm): string {
  const asked = levels.map(({ approvers, seconds }) => approvers.join(' or ') + within(seconds));
  return `Asks ${asked.join(', then ')}. With no answer: ${exhausted === 'SUSPEND' ? 'pause' : 'fail'} the run.`;
}
