import { requireAccess } from '@/lib/access/editing';
import type { Planner } from '@/lib/access/feature';
import { notFound } from '@/lib/access/policy';
import type { WriteContext } from '@/lib/access/viewer';
import { cannotEdit, removeAt, type YamlPath } from '@/lib/base/yaml/edit';
import { parseYaml } from '@/lib/base/yaml/parse';
import type { Scalar } from '@/lib/base/yaml/spell';
import { get, itemsOf } from '@/lib/base/yaml/tree';
import { yamlFile, yamlRoot } from '@/lib/brain/documents';
import { checkRevision, type Plan } from '@/lib/brain/plan';
import { say } from '@/lib/contract/message';
import { conflict, invalid } from '@/lib/contract/refusals';
import { editChain, editRule, isSame, startItem } from './edits';
import { chainsFile, formsIn, policyFile, type ListFile } from './forms';

interface Change<Form> {
  noun: 'rule' | 'chain';
  index: number | undefined;
  revision: string;
  /** Null removes the item. */
  form: Form | null;
  /** The key that a new item starts with. */
  opening: [string, Scalar];
  edit(text: string, path: YamlPath, form: Form): string;
  /** Refuses what would leave the two files at odds. */
  check(before: Form | undefined, others: Form[]): void;
}

/** A level's position and the order of its people are no part of what a form means. */
const meaningOf = (forms: unknown[]) =>
  JSON.stringify(forms, (key, value: unknown) => {
    if (key === 'approvers' && Array.isArray(value)) return [...new Set(value)].sort();
    return key === 'from' ? undefined : value;
  });

function planChange<Form>(context: WriteContext, list: ListFile<Form>, change: Change<Form>): Plan {
  const { noun, index, form } = change;
  const file = yamlFile(context.brain, list.name);
  const path = requireAccess(context, file?.path ?? `${list.name}.yml`, 'edit');
  checkRevision(path, file, change.revision);
  if (file?.problem) throw cannotEdit(say('workflows.reason-unreadable'));

  let text = file?.text ?? '';
  const { root } = parseYaml(text);
  const forms = formsIn(root, list);
  const position = index ?? forms.length;
  const before = forms[position];
  if (!before && (index !== undefined || !form))
    throw notFound(noun === 'rule' ? 'approval-rule' : 'escalation-chain');
  change.check(before, forms.toSpliced(position, 1));

  const isBare =
    !get(root, list.listKey) && (root?.kind === 'flow-list' || itemsOf(root).length > 0);
  const listPath = isBare ? [] : [list.listKey];
  if (!before) text = startItem(text, listPath, change.opening);
  const item = [...listPath, position];
  text = form ? change.edit(text, item, form) : removeAt(text, item);

  // These files decide what needs consent, so an edit that reads back otherwise is not made.
  const wanted = forms.toSpliced(position, 1, ...(form ? [form] : []));
  if (meaningOf(formsIn(parseYaml(text).root, list)) !== meaningOf(wanted))
    throw cannotEdit(say('workflows.reason-not-read-back', { noun }));
  return {
    summary: say('workflows.changed-oversight', {
      change: !form ? 'removed' : before ? 'changed' : 'added',
      noun,
    }),
    edits: [{ path, text }],
  };
}

const saved = <Form>({ brain }: WriteContext, list: ListFile<Form>) =>
  formsIn(yamlRoot(brain, list.name), list);

export const planRule: Planner<'oversight.rule'> = (context, { index, rule, revision }) => {
  return planChange(context, policyFile, {
    noun: 'rule',
    index,
    revision,
    form: rule,
    opening: rule?.id ? ['rule_id', rule.id] : ['operation_pattern', rule?.patterns[0] ?? null],
    edit: editRule,
    check() {
      if (rule?.patterns.length === 0) throw invalid('workflows.rule-pattern-required');
      if (!rule?.chain) return;
      if (rule.approvers.length > 0) throw invalid('workflows.rule-chain-or-approvers');
      if (!saved(context, chainsFile).some(({ id }) => id === rule.chain))
        throw invalid('workflows.chain-not-found', { chain: rule.chain });
    },
  });
};

export const planChain: Planner<'oversight.chain'> = (context, { index, chain, revision }) => {
  return planChange(context, chainsFile, {
    noun: 'chain',
    index,
    revision,
    form: chain,
    opening: ['chain_id', chain?.id ?? null],
    edit: editChain,
    check(before, others) {
      const isGone = ![chain, ...others].some((each) => each?.id === before?.id);
      const user = saved(context, policyFile).find(
        (rule) => rule.chain && rule.chain === before?.id,
      );
      if (isGone && user) {
        throw conflict('workflows.chain-in-use', {
          id: user.id ?? user.patterns.join(', '),
          chain: user.chain,
        });
      }
      if (!chain) return;
      if (!chain.id) throw invalid('workflows.chain-name-required');
      if (others.some(({ id }) => id === chain.id))
        throw conflict('workflows.chain-name-taken', { id: chain.id });
      if (chain.levels.length === 0 || chain.levels.some(({ approvers }) => approvers.length === 0))
        throw invalid('workflows.chain-incomplete');
      const origins = chain.levels.map(({ from }) => from);
      const kept =
        before?.levels.map(({ from }) => from).filter((from) => origins.includes(from)) ?? [];
      if (!isSame(origins, [...kept, ...origins.filter((from) => from === null)]))
        throw invalid('workflows.level-order-refused');
    },
  });
};
