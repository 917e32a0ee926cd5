import { requireAccess } from '@/lib/access/editing';
import type { Planner } from '@/lib/access/feature';
import { mayRead } from '@/lib/access/policy';
import { bactEntry } from '@/lib/access/records/seen-bact';
import type { WriteContext } from '@/lib/access/viewer';
import { overlay } from '@/lib/brain/overlay';
import { inform, type FileEdit, type Plan } from '@/lib/brain/plan';
import { rosterOf } from '@/lib/brain/roster';
import { rulePathOf } from '@/lib/brain/rules/places';
import { checkedDraft, ruleEdits, ruleRemoval } from '@/lib/brain/rules/rule-edits';
import { asOneLine } from '@/lib/brain/rules/rule-line';
import { brainRulesOf, ruleTokensOf } from '@/lib/brain/rules/rules';
import type { RuleDraft } from '@/lib/contract/actions/rules';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';

type Planned = Plan & { edits: FileEdit[] };

/** An agent that is hidden from the viewer is refused as one that does not exist. */
function checkAgent(context: WriteContext, name: string | undefined): void {
  const agent = name && rosterOf(context.brain).find(name);
  if (agent && !mayRead(context.brain, context.viewer, agent.file.path))
    throw new Refusal('not_found', say('rules.agent-unknown'));
}

/** Makes a rule, whether a person wrote it or approved it. The first edit is the rule's own file. */
export function planRule(
  context: WriteContext,
  given: RuleDraft,
): Planned & { result: { rule: string; path: string } } {
  const { brain } = context;
  checkAgent(context, given.agent);
  const draft = checkedDraft(brain, given);
  const path = requireAccess(context, rulePathOf(brain, draft), 'edit');
  const edits = ruleEdits(brain, draft);
  const after = overlay(brain, edits);
  const made = brainRulesOf(after).findLast(
    (rule) => rule.path === path && rule.text === draft.text,
  );
  if (!made) throw invalid('rules.not-loadable', { path });
  const tokens = ruleTokensOf(after, made);
  const { project = '', agent = '' } = made;
  const scope = agent ? (project ? 'both' : 'agent') : project ? 'project' : 'all';
  return {
    summary: say('rules.made', { path }),
    edits,
    effects: [inform(say('rules.effect-loads', { tokens, scope, project, agent }))],
    result: { rule: made.id, path },
  };
}

export function planRuleRemoval(context: WriteContext, { id }: { id: string }): Planned {
  const { brain, viewer } = context;
  const rule = brainRulesOf(brain).find((each) => each.id === id);
  if (!rule || !mayRead(brain, viewer, rule.path))
    throw new Refusal('not_found', say('rules.not-found'));
  return { summary: say('rules.removed', { path: rule.path }), edits: [ruleRemoval(brain, rule)] };
}

export const planCreateRule: Planner<'rule.create'> = (context, action) => {
  const plan = planRule(context, action);
  const { rule, path } = plan.result;
  const learned = { type: 'rule', pattern: asOneLine(action.text), applied_to: path, rule };
  return { ...plan, edits: [...plan.edits, bactEntry(context, learned)] };
};
