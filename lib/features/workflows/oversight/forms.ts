import type { View } from '@/lib/access/feature';
import { mayEdit } from '@/lib/access/policy';
import { seenDiagnostics } from '@/lib/access/seen-diagnostics';
import type { Reader } from '@/lib/access/viewer';
import { keyword } from '@/lib/base/text/slips';
import {
  flagAt,
  get,
  itemsOf,
  numberAt,
  textAt,
  textsAt,
  type YamlNode,
} from '@/lib/base/yaml/tree';
import { documentOf, yamlFile } from '@/lib/brain/documents';
import { ABSENT } from '@/lib/brain/plan';
import { parseSeconds } from '@/lib/brain/workflows/fields';
import { namesIn, oversightOf } from '@/lib/brain/workflows/oversight';
import {
  lastActionSchema,
  ruleKindSchema,
  type ChainForm,
  type RuleForm,
} from '@/lib/contract/oversight';

/** One of the two files: a list of items, under `listKey` or at the top. */
export interface ListFile<Form> {
  name: string;
  listKey: string;
  read(node: YamlNode | undefined): Form;
}

function choiceAt<T extends string>(node: YamlNode | undefined, key: string, choices: T[]) {
  return choices.find((choice) => keyword(choice) === keyword(textAt(node, key))) ?? null;
}

const secondsIn = (node: YamlNode | undefined) =>
  parseSeconds(textAt(node, 'timeout_seconds')) ?? null;

export const policyFile: ListFile<RuleForm> = {
  name: 'ambient/authorization-policy',
  listKey: 'rules',
  read(node) {
    const chain = textAt(node, 'approver', 'chain_id') ?? null;
    return {
      id: textAt(node, 'rule_id') ?? null,
      patterns: textsAt(node, 'operation_pattern'),
      kind: choiceAt(node, 'interaction_type', ruleKindSchema.options),
      priority: numberAt(node, 'priority') ?? null,
      approvers: chain ? [] : namesIn(get(node, 'approver') ?? get(node, 'approvers')),
      chain,
      seconds: secondsIn(node),
      onTimeout: choiceAt(node, 'timeout_action', lastActionSchema.options),
    };
  },
};

export const chainsFile: ListFile<ChainForm> = {
  name: 'ambient/escalation-chains',
  listKey: 'chains',
  read: (node) => ({
    id: textAt(node, 'chain_id') ?? null,
    levels: itemsOf(get(node, 'levels')).map((level, from) => ({
      from,
      approvers: namesIn(get(level.node, 'approvers')),
      seconds: secondsIn(level.node),
    })),
    exhausted: choiceAt(node, 'exhausted_action', lastActionSchema.options),
    acknowledgeResets: flagAt(node, 'acknowledge_resets_timer') ?? false,
  }),
};

export function formsIn<Form>(
  root: YamlNode | undefined,
  { listKey, read }: ListFile<Form>,
): Form[] {
  return itemsOf(get(root, listKey) ?? root).map(({ node }) => read(node));
}

/** From the file as the viewer sees it, with its hidden lines folded away. */
function seenFile<Form>({ brain, viewer }: Reader, list: ListFile<Form>) {
  const file = yamlFile(brain, list.name);
  const path = file?.path ?? `${list.name}.yml`;
  return {
    file: {
      path,
      revision: file?.revision ?? ABSENT,
      editable: viewer.human && mayEdit(brain, viewer, path),
    },
    forms: formsIn(file && documentOf(file).root, list),
  };
}

export const oversightView: View<'oversight'> = (reader) => {
  const [policy, escalation] = [seenFile(reader, policyFile), seenFile(reader, chainsFile)];
  return {
    policy: { ...policy.file, rules: policy.forms },
    escalation: { ...escalation.file, chains: escalation.forms },
    diagnostics: seenDiagnostics(reader, (whole) => oversightOf(whole).diagnostics),
  };
};
