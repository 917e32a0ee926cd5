import type { Planner } from '@/lib/access/feature';
import { bactEntry } from '@/lib/access/records/seen-bact';
import { asOneLine } from '@/lib/brain/rules/rule-line';
import { planRule } from './plans';

export const planCreateRule: Planner<'rule.create'> = (context, action) => {
  const plan = planRule(context, action);
  const { rule, path } = plan.result;
  const learned = { type: 'rule', pattern: asOneLine(action.text), applied_to: path, rule };
  return { ...plan, edits: [...plan.edits, bactEntry(context, learned)] };
};
