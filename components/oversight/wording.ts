import { language, t } from '@/lib/client/words';
import type { ChainForm, LastAction, RuleForm } from '@/lib/contract/oversight';

export const kindLabels: Record<NonNullable<RuleForm['kind']>, string> = {
  authorization: t('oversight.require-approval'),
  review: t('oversight.require-review'),
  clarification: t('oversight.route-questions'),
};

export const actionLabels: Record<LastAction, string> = {
  ESCALATE: t('oversight.timeout-escalate'),
  SUSPEND: t('oversight.pause-the-run'),
  EXPIRE: t('oversight.fail-the-run'),
  REJECT: t('oversight.timeout-reject'),
};

export const units = { days: 86_400, hours: 3600, minutes: 60, seconds: 1 };
export type Unit = keyof typeof units;

export const unitLabels: Record<Unit, string> = {
  days: t('oversight.days'),
  hours: t('oversight.hours'),
  minutes: t('oversight.minutes'),
  seconds: t('oversight.seconds'),
};

/** The largest unit that gives a whole number. */
export function unitOf(seconds: number): Unit {
  return (Object.keys(units) as Unit[]).find((unit) => seconds % units[unit] === 0) ?? 'seconds';
}

function within(who: string, seconds: number | null): string {
  if (seconds === null) return who;
  const unit = unitOf(seconds);
  const time = (seconds / units[unit]).toLocaleString(language, {
    style: 'unit',
    unit: unit.slice(0, -1),
    unitDisplay: 'long',
    useGrouping: false,
  });
  return t('oversight.within', { who, time });
}

const anyOf = (names: string[]) => names.join(` ${t('oversight.or')} `);

export function describeRule({ kind, chain, approvers, seconds, onTimeout }: RuleForm): string {
  const who = chain
    ? t('oversight.asks-the-chain', { chain })
    : anyOf(approvers) || t('oversight.default-approver');
  const rule = t('oversight.rule-summary', {
    what: kindLabels[kind ?? 'authorization'],
    who: within(who, seconds),
  });
  if (!onTimeout) return rule;
  return t('oversight.rule-timeout', { rule, onTimeout });
}

export function describeChain({ levels, exhausted }: ChainForm): string {
  const asked = levels.map(({ approvers, seconds }) => within(anyOf(approvers), seconds));
  return t('oversight.chain-summary', {
    asked: asked.join(`, ${t('oversight.then')} `),
    exhausted,
  });
}
